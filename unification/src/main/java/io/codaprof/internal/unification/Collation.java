package io.codaprof.internal.unification;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Unifies the definitions of a subtree, then interleaves its values into one stream ordered by
 * (metric, row, location). A parent remembers which rows each child has and fills in the others, so
 * no mapping of ids goes down the tree.
 */
public final class Collation {
  /** Own cells are gathered in blocks of about this size, since a cold JVM pays for each call. */
  private static final int BLOCK_CELLS = 2048;

  private final Neighbours links;
  private final List<LocalValues> locals = new ArrayList<>();
  private final List<Child> children = new ArrayList<>();
  private final Definitions definitions;

  /**
   * Reduces the definitions. Every rank must call it.
   *
   * @param profiles the processes that this rank holds, in the order of their ranks
   */
  public Collation(Neighbours links, List<ProcessProfile> profiles) throws IOException {
    this.links = links;
    for (ProcessProfile profile : profiles) {
      locals.add(new LocalValues(profile));
    }
    if (profiles.isEmpty()) {
      locals.add(
          new LocalValues(new ProcessProfile(List.of(), new CallPaths(), List.of(), Map.of())));
    }
    IntFunction<Definitions> describe =
        new IntFunction<>() {
          @Override
          public Definitions apply(int index) {
            return locals.get(index).describe(locals.size() == 1);
          }
        };
    Definitions own = Binomial.reduce(locals.size(), describe, Definitions.REDUCTION);
    links.keepAlive();
    definitions = links.reduce(Phase.CALL_PATHS, own, new ChildRowsReduction());
    for (LocalValues local : locals) {
      local.placeIn(definitions.tree());
      links.keepAlive();
    }
  }

  /** The unified definitions of this rank's subtree. */
  public Definitions definitions() {
    return definitions;
  }

  /** On every rank but the root: streams the subtree's values to the parent. */
  public void sendValues() throws IOException {
    if (links.parent == null) {
      throw new IllegalStateException("the root has no parent");
    }
    Outbound out = new Outbound(links, links.parent, Phase.VALUES);
    for (int metric = 0; metric < definitions.metrics().size(); metric++) {
      writeRows(metric, definitions.filledRows(metric), out);
    }
    expectEnd();
    out.finish();
  }

  /**
   * On the root: writes the {@link Definitions#storedRows} of a metric. Call it for each metric in
   * turn, then call {@link #expectEnd}.
   */
  public void writeStoredRows(int metric, ChunkedOutput out) throws IOException {
    writeRows(metric, definitions.storedRows(metric), out);
  }

  /** Checks that every child sent just what its definitions announced. */
  public void expectEnd() throws IOException {
    for (Child child : children) {
      child.values.expectEnd();
    }
  }

  private void writeRows(int metric, int[] rows, ChunkedOutput out) throws IOException {
    if (rows.length == 0) {
      return;
    }
    MetricDef.Kind kind = definitions.metrics().get(metric).kind();
    long locations = 1;
    for (LocalValues local : locals) {
      locations += local.locations();
    }
    int block = (int) Math.max(1, Math.min(rows.length, BLOCK_CELLS / locations));
    for (LocalValues local : locals) {
      local.beginMetric(definitions.metrics().get(metric), block);
    }
    for (int first = 0; first < rows.length; first += block) {
      int count = Math.min(block, rows.length - first);
      for (LocalValues local : locals) {
        local.prepare(kind, rows, first, count);
      }
      if (children.isEmpty() && locals.size() == 1) {
        locals.get(0).write(0, count, out);
      } else {
        interleave(metric, Arrays.copyOfRange(rows, first, first + count), out);
      }
      links.keepAlive();
    }
  }

  /** Writes the prepared rows, each with the children's cells. */
  private void interleave(int metric, int[] rows, ChunkedOutput out) throws IOException {
    MetricDef.Kind kind = definitions.metrics().get(metric).kind();
    int cellBytes = MetricOrder.cellBytes(kind);
    LocalValues[] own = locals.toArray(new LocalValues[0]);
    Child[] below = children.toArray(new Child[0]);
    for (int i = 0; i < rows.length; i++) {
      for (LocalValues local : own) {
        local.write(i, 1, out);
      }
      for (Child child : below) {
        if (child.rows[metric].get(rows[i])) {
          child.values.copy(child.locations * cellBytes, out);
        } else {
          MetricOrder.writeNeutral(kind, child.locations, out);
        }
      }
    }
  }

  private static final class Child {
    final Inbound values;
    final long locations;

    /** The rows that the child has, in the ids of the parent's definitions so far. */
    BitSet[] rows;

    Child(Inbound values, long locations, BitSet[] rows) {
      this.values = values;
      this.locations = locations;
      this.rows = rows;
    }
  }

  /** Keeps one bit per row of each child, and lets its call tree go. */
  private final class ChildRowsReduction implements Reduction<Definitions> {
    @Override
    public byte[] encode(Definitions value) throws IOException {
      return Definitions.REDUCTION.encode(value);
    }

    @Override
    public Definitions decode(byte[] message) throws IOException {
      return Definitions.REDUCTION.decode(message);
    }

    @Override
    public Definitions merge(Definitions lower, Definitions higher) throws IOException {
      Definitions merged = lower.merge(higher);
      for (Child child : children) {
        child.rows = renumber(child.rows, lower, merged);
      }
      Inbound values = new Inbound(links, links.children.get(children.size()), Phase.VALUES);
      children.add(new Child(values, higher.locations(), renumber(higher.rows, higher, merged)));
      return merged;
    }

    private BitSet[] renumber(BitSet[] rows, Definitions from, Definitions to) {
      return Definitions.rowsIn(to.tree(), to.metrics(), from.tree(), from.metrics(), rows);
    }
  }
}
