package io.codaprof.internal.unification;

import io.codaprof.internal.profile.MetricDef;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * What a range of ranks measured, short of the values: its call paths and metrics, the rows in
 * which it has anything, and totals for the summary. Immutable.
 */
public final class Definitions {
  public static final Reduction<Definitions> REDUCTION = new DefinitionsCodec();

  private final CanonicalTree tree;
  private final List<MetricDef> metrics;
  private final long locations;
  private final long threads;
  private final double[] seconds;
  private final long[] visits;

  /** For each metric, the paths at which some location has a value that is not neutral. */
  final BitSet[] rows;

  Definitions(
      CanonicalTree tree,
      List<MetricDef> metrics,
      BitSet[] rows,
      long locations,
      long threads,
      double[] seconds,
      long[] visits) {
    this.tree = tree;
    this.metrics = List.copyOf(metrics);
    this.rows = rows;
    this.locations = locations;
    this.threads = threads;
    this.seconds = seconds;
    this.visits = visits;
  }

  public CanonicalTree tree() {
    return tree;
  }

  public List<MetricDef> metrics() {
    return metrics;
  }

  public long locations() {
    return locations;
  }

  /** How many threads the locations hold. */
  public long threads() {
    return threads;
  }

  /** The exclusive time of a region, over all call paths and locations. */
  public double seconds(int region) {
    return seconds[region];
  }

  public long visits(int region) {
    return visits[region];
  }

  /** The paths that have a row in the file, in the file's order. Only sums leave rows out. */
  public int[] storedRows(int metric) {
    return metrics.get(metric).kind().isSum() ? filledRows(metric) : tree.rowOrder(false);
  }

  /** The paths that have a row on the wire, in the file's order. */
  int[] filledRows(int metric) {
    if (rows[metric].isEmpty()) {
      return new int[0];
    }
    int[] order = tree.rowOrder(MetricOrder.isInclusive(metrics.get(metric)));
    int[] filled = new int[rows[metric].cardinality()];
    if (filled.length == order.length) {
      return order;
    }
    long[] bits = Arrays.copyOf(rows[metric].toLongArray(), order.length / Long.SIZE + 1);
    for (int i = 0, count = 0; count < filled.length; i++) {
      if ((bits[order[i] / Long.SIZE] & 1L << order[i]) != 0) {
        filled[count++] = order[i];
      }
    }
    return filled;
  }

  /** How many {@link #storedRows} there are. */
  public int storedRowCount(int metric) {
    return metrics.get(metric).kind().isSum() ? rows[metric].cardinality() : tree.size();
  }

  Definitions merge(Definitions other) throws Failure {
    CanonicalTree allPaths = tree.union(other.tree);
    List<MetricDef> allMetrics = MetricOrder.union(metrics, other.metrics);
    BitSet[] allRows = rowsIn(allPaths, allMetrics, tree, metrics, rows);
    BitSet[] otherRows = rowsIn(allPaths, allMetrics, other.tree, other.metrics, other.rows);
    for (int metric = 0; metric < allRows.length; metric++) {
      allRows[metric].or(otherRows[metric]);
    }
    double[] allSeconds = new double[allPaths.regions().size()];
    long[] allVisits = new long[allSeconds.length];
    for (Definitions part : List.of(this, other)) {
      int[] ids = SortedRegions.idsIn(allPaths.regions(), part.tree.regions());
      for (int region = 0; region < ids.length; region++) {
        allSeconds[ids[region]] += part.seconds[region];
        allVisits[ids[region]] += part.visits[region];
      }
    }
    return new Definitions(
        allPaths,
        allMetrics,
        allRows,
        locations + other.locations,
        threads + other.threads,
        allSeconds,
        allVisits);
  }

  /** Renumbers the rows of a part for the paths and metrics of a whole that contains it. */
  static BitSet[] rowsIn(
      CanonicalTree allPaths,
      List<MetricDef> allMetrics,
      CanonicalTree paths,
      List<MetricDef> metrics,
      BitSet[] rows) {
    int[] ids = allPaths.size() == paths.size() ? null : paths.idsIn(allPaths);
    BitSet[] renumbered = new BitSet[allMetrics.size()];
    int own = 0;
    for (int metric = 0; metric < renumbered.length; metric++) {
      boolean has =
          own < rows.length && metrics.get(own).name().equals(allMetrics.get(metric).name());
      long[] bits = has ? rows[own++].toLongArray() : new long[0];
      renumbered[metric] = BitSet.valueOf(ids == null ? bits : renumber(bits, ids));
    }
    return renumbered;
  }

  /** On bare words, since a cold JVM would pay for two calls of {@link BitSet} for each row. */
  private static long[] renumber(long[] bits, int[] ids) {
    long[] moved = new long[ids[ids.length - 1] / Long.SIZE + 1];
    for (int word = 0; word < bits.length; word++) {
      int path = word * Long.SIZE;
      for (long rest = bits[word]; rest != 0; rest >>>= 1, path++) {
        if ((rest & 1) != 0) {
          moved[ids[path] / Long.SIZE] |= 1L << ids[path];
        }
      }
    }
    return moved;
  }
}
