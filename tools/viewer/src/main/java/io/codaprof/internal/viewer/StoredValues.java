package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A metric of a file, in bounded memory. One pass over it yields the totals, and a merged row for
 * each block of neighbouring call paths. A subtree is a few whole blocks and some single rows at
 * their edges, and only those are read again.
 */
final class StoredValues implements MetricValues {
  /** Makes the row to show from a call path's exclusive one, which it must not change. */
  interface Derivation {
    double[] of(CallPath path, double[] row) throws IOException;
  }

  private static final int SMALLEST_BLOCK = 8;

  private final CubeFile file;
  private final Metric metric;
  private final Derivation derivation;
  private final RowMerge merge;
  private final int blockSize;
  private final int[] blockOf;
  private @Nullable PassResult passResult;

  /**
   * @param order all call paths, those that are selected together close to each other
   * @param budget the bytes of rows that it may keep
   */
  StoredValues(CubeFile file, Metric metric, List<CallPath> order, long budget) {
    this(file, metric, order, budget, (path, row) -> row);
  }

  StoredValues(
      CubeFile file, Metric metric, List<CallPath> order, long budget, Derivation derivation) {
    this.file = file;
    this.metric = metric;
    this.derivation = derivation;
    merge = RowMerge.of(metric);
    long bytes = (long) order.size() * file.locations().size() * merge.width() * Double.BYTES;
    // Half is for blocks, and half for the rows of call paths with more callees than a block holds.
    blockSize = (int) Math.max(SMALLEST_BLOCK, Math.min(order.size(), 2 * bytes / budget + 1));
    blockOf = new int[order.size()];
    for (int i = 0; i < order.size(); i++) {
      blockOf[order.get(i).id()] = i / blockSize;
    }
  }

  @Override
  public RowMerge merge() {
    return merge;
  }

  @Override
  public double[] totals() throws IOException {
    return passResult().totals.clone();
  }

  @Override
  public BitSet occupied() throws IOException {
    return (BitSet) passResult().occupied.clone();
  }

  @Override
  public double[] locations(BitSet paths) throws IOException {
    PassResult known = passResult();
    double[] merged = merge.neutralRow(file.locations().size());
    BitSet broken = new BitSet();
    known.occupied.stream().filter(id -> !paths.get(id)).forEach(id -> broken.set(blockOf[id]));
    known.blocks.forEach(
        (block, row) -> {
          if (!broken.get(block)) {
            merge.rows(merged, row);
          }
        });
    for (int id = paths.nextSetBit(0); id >= 0; id = paths.nextSetBit(id + 1)) {
      if (known.occupied.get(id) && broken.get(blockOf[id])) {
        mergeRow(known, id, merged);
      }
    }
    return merged;
  }

  @Override
  public double[] row(int path) throws IOException {
    PassResult known = passResult();
    double[] row = merge.neutralRow(file.locations().size());
    if (known.occupied.get(path)) {
      mergeRow(known, path, row);
    }
    return row;
  }

  private void mergeRow(PassResult known, int path, double[] merged) throws IOException {
    double[] kept = known.costlyRows.get(path);
    merge.rows(merged, kept != null ? kept : read(file.callPaths().get(path)));
  }

  private synchronized PassResult passResult() throws IOException {
    if (passResult == null) {
      PassResult fresh = new PassResult();
      if (!merge.isTuple()) {
        RowAccess.sweep(
            file,
            metric,
            Progress.NONE,
            (path, row) -> fresh.accept(path, derivation.of(path, row)));
      } else if (!RowAccess.isEmpty(file, metric)) {
        for (CallPath path : file.callPaths()) {
          fresh.accept(path, read(path));
        }
      }
      passResult = fresh;
    }
    return passResult;
  }

  private double[] read(CallPath path) throws IOException {
    if (!merge.isTuple()) {
      return derivation.of(path, RowAccess.exclusive(file, metric, path));
    }
    double[] row = merge.neutralRow(file.locations().size());
    int at = 0;
    for (Tuple cell : tuples(path)) {
      if (cell.count() != 0) {
        row[at] = (double) cell.count();
        row[at + 1] = cell.minimum();
        row[at + 2] = cell.maximum();
        row[at + 3] = cell.sum();
        row[at + 4] = cell.sumOfSquares();
      }
      at += merge.width();
    }
    return row;
  }

  private List<Tuple> tuples(CallPath path) throws IOException {
    if (!PathSums.isRate(metric)) {
      return file.tuples(metric, path);
    }
    return Arrays.stream(RowAccess.exclusive(file, metric, path))
        .mapToObj(rate -> rate == 0 ? Tuple.EMPTY : new Tuple(1, rate, rate, rate, rate * rate))
        .toList();
  }

  /** What is kept of a pass. It does not change afterwards. */
  private final class PassResult implements RowAccess.RowConsumer {
    final double[] totals = merge.neutralRow(blockOf.length);
    final BitSet occupied = new BitSet();
    final Map<Integer, double[]> blocks = new TreeMap<>();

    /** Where a file stores inclusive values, an exclusive row costs a read for each callee. */
    final Map<Integer, double[]> costlyRows = new HashMap<>();

    @Override
    public void accept(CallPath path, double[] row) {
      if (merge.isNeutral(row) || !SpecialRegions.counts(metric, path)) {
        return;
      }
      occupied.set(path.id());
      merge.fold(totals, path.id(), row);
      merge.rows(
          blocks.computeIfAbsent(
              blockOf[path.id()], block -> merge.neutralRow(file.locations().size())),
          row);
      if (path.children().size() > blockSize) {
        costlyRows.put(path.id(), row.clone());
      }
    }
  }
}
