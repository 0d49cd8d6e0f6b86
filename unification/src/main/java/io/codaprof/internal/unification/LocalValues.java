package io.codaprof.internal.unification;

import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One process held by this rank: gives its definitions, and later its part of each row. Loops over
 * cells use bare arrays, since a cold JVM pays dearly for every call in them.
 */
final class LocalValues {
  /** Searching a location for this part of the rows is faster than a look at all its cells. */
  private static final int FEW_MISSING = 32;

  private final ProcessProfile profile;
  private final LocationValues[] values;
  private final int[][] visited;
  private final long[][] columns;
  private final int[] cellShift;

  /** The process's tree alone, and the id in it of each of the process's paths, until placed. */
  private @Nullable CanonicalTree sorted;

  private int[] sortedIds = {};

  /** The process's own path for each sorted id, or -1 where it has none. */
  private int[] pathOfRow = {};

  private boolean hasMetric;
  private long[] neutral = {};

  /** The rows that were prepared last: their words, and then their bytes as they are stored. */
  private long[] cells = {};

  private byte[] stored = {};
  private int rowBytes;

  LocalValues(ProcessProfile profile) {
    this.profile = profile;
    values = new LocationValues[profile.locations().size()];
    visited = new int[values.length][];
    for (int i = 0; i < values.length; i++) {
      values[i] = profile.locations().get(i).values();
      visited[i] = values[i].paths();
    }
    columns = new long[values.length][];
    cellShift = new int[values.length];
  }

  /**
   * The definitions of this process alone.
   *
   * @param alone whether the rank holds no other process, and so can afford to keep the sorted tree
   */
  Definitions describe(boolean alone) {
    int[] ids = new int[profile.paths().size()];
    CanonicalTree tree = CanonicalTree.of(profile.paths(), ids);
    if (alone) {
      sorted = tree;
      sortedIds = ids;
    }
    List<MetricDef> metrics = new ArrayList<>(profile.metrics());
    metrics.sort(MetricOrder.ORDER);
    BitSet[] rows = new BitSet[metrics.size()];
    for (int metric = 0; metric < rows.length; metric++) {
      rows[metric] = filledRows(metrics.get(metric), tree, ids);
    }
    Column pathSeconds = totals(MetricDef.TIME);
    Column pathVisits = totals(MetricDef.VISITS);
    double[] seconds = new double[tree.regions().size()];
    long[] visits = new long[seconds.length];
    for (int path = 0; path < ids.length; path++) {
      seconds[tree.regionIds[ids[path]]] += pathSeconds.getDouble(path);
      visits[tree.regionIds[ids[path]]] += (long) pathVisits.getDouble(path);
    }
    long threads = 0;
    for (ProfileLocation location : profile.locations()) {
      threads += location.threads();
    }
    return new Definitions(tree, metrics, rows, values.length, threads, seconds, visits);
  }

  /** Learns the ids of a tree that contains this process's. */
  void placeIn(CanonicalTree whole) {
    int[] ids = sorted != null ? sortedIds : new int[profile.paths().size()];
    int[] wholeIds =
        (sorted != null ? sorted : CanonicalTree.of(profile.paths(), ids)).idsIn(whole);
    sorted = null;
    pathOfRow = new int[whole.size()];
    Arrays.fill(pathOfRow, -1);
    for (int path = 0; path < ids.length; path++) {
      pathOfRow[wholeIds[ids[path]]] = path;
    }
  }

  int locations() {
    return values.length;
  }

  /** Makes room for so many rows at a time. */
  void beginMetric(MetricDef metric, int rows) {
    int column = MetricDef.indexOf(profile.metrics(), metric.name());
    hasMetric = column >= 0;
    neutral = new Column(metric.kind(), 1).words();
    cells = new long[rows * values.length * neutral.length];
    rowBytes = values.length * MetricOrder.cellBytes(metric.kind());
    stored = new byte[rows * rowBytes];
    for (int i = 0; hasMetric && i < values.length; i++) {
      columns[i] = values[i].column(column).words();
    }
    if (hasMetric && MetricOrder.isInclusive(metric)) {
      includeCallees(column);
    }
  }

  /** Gathers {@code count} rows from that place in the list on, one location after the other. */
  void prepare(MetricDef.Kind kind, int[] rows, int first, int count) {
    int[] paths = new int[count];
    for (int row = 0; row < count; row++) {
      paths[row] = hasMetric ? pathOfRow[rows[first + row]] : -1;
    }
    for (int location = 0; location < values.length; location++) {
      gather(location, paths);
    }
    MetricOrder.store(kind, cells, count * values.length, stored);
  }

  /** Writes some of the prepared rows. */
  void write(int first, int count, ChunkedOutput out) throws IOException {
    out.write(stored, first * rowBytes, count * rowBytes);
  }

  private void gather(int location, int[] paths) {
    int[] own = visited[location];
    long[] column = columns[location];
    long[] into = cells;
    int words = neutral.length;
    int step = values.length * words;
    int shift = cellShift[location];
    for (int row = 0, at = location * words; row < paths.length; row++, at += step) {
      // Paths and cells mostly run in step, which saves the search.
      int path = paths[row];
      int cell = path - shift;
      if (cell < 0 || cell >= own.length || own[cell] != path) {
        cell = path < 0 ? -1 : Arrays.binarySearch(own, path);
        shift = cell < 0 ? shift : path - cell;
      }
      if (words == 1) {
        into[at] = cell < 0 ? neutral[0] : column[cell];
      } else {
        System.arraycopy(cell < 0 ? neutral : column, cell < 0 ? 0 : cell * words, into, at, words);
      }
    }
    cellShift[location] = shift;
  }

  /** A metric's sum over the locations, by path; zeros if there is no such sum. */
  private Column totals(MetricDef metric) {
    int column = MetricDef.indexOf(profile.metrics(), metric.name());
    boolean summed = column >= 0 && profile.metrics().get(column).kind().isSum();
    MetricDef.Kind kind = summed ? profile.metrics().get(column).kind() : metric.kind();
    Column totals = new Column(kind, profile.paths().size());
    for (int i = 0; summed && i < values.length; i++) {
      totals.mergeAll(visited[i], values[i].column(column));
    }
    return totals;
  }

  private BitSet filledRows(MetricDef metric, CanonicalTree tree, int[] ids) {
    int index = MetricDef.indexOf(profile.metrics(), metric.name());
    boolean[] filled = new boolean[ids.length];
    int missing = filled.length;
    int location = 0;
    for (; location < values.length && missing > filled.length / FEW_MISSING; location++) {
      missing -= mark(filled, ids, visited[location], values[location].column(index));
    }
    if (location < values.length && missing > 0) {
      missing -= markMissing(filled, ids, location, index);
    }
    if (missing == filled.length || missing == 0) {
      BitSet rows = new BitSet();
      rows.set(0, filled.length - missing);
      return rows;
    }
    boolean inclusive = MetricOrder.isInclusive(metric);
    long[] bits = new long[(filled.length + Long.SIZE - 1) / Long.SIZE];
    for (int row = filled.length - 1; row >= 0; row--) {
      if (filled[row]) {
        bits[row / Long.SIZE] |= 1L << row;
        if (inclusive && row > 0) {
          filled[tree.parents[row]] = true;
        }
      }
    }
    return BitSet.valueOf(bits);
  }

  /** Marks the rows in which the column is not neutral, and returns how many are new. */
  private static int mark(boolean[] filled, int[] ids, int[] paths, Column column) {
    long[] words = column.words();
    long neutral = column.kind().neutral(0);
    int width = column.kind().words();
    int added = 0;
    int[] only = column.filled();
    int count = only == null ? paths.length : only.length;
    for (int i = 0; i < count; i++) {
      int cell = only == null ? i : only[i];
      if (words[cell * width] != neutral && !filled[ids[paths[cell]]]) {
        filled[ids[paths[cell]]] = true;
        added++;
      }
    }
    return added;
  }

  /** Looks each unmarked row up in the locations from that one on, and returns how many are new. */
  private int markMissing(boolean[] filled, int[] ids, int firstLocation, int column) {
    int added = 0;
    for (int path = 0; path < ids.length; path++) {
      for (int i = firstLocation; !filled[ids[path]] && i < values.length; i++) {
        int cell = values[i].cellOf(path);
        if (cell >= 0 && !values[i].column(column).isNeutral(cell)) {
          filled[ids[path]] = true;
          added++;
        }
      }
    }
    return added;
  }

  /** Adds in sorted order, so that rounding does not depend on the order of definition. */
  private void includeCallees(int column) {
    int[] parents = profile.paths().parents();
    int[] cellOfPath = new int[parents.length];
    int[] callees = {};
    int[] callers = {};
    int pairs = 0;
    for (int i = 0; i < values.length; i++) {
      if (i == 0 || !values[i].sharesPathsWith(values[i - 1])) {
        callees = new int[visited[i].length];
        callers = new int[callees.length];
        pairs = pairUp(visited[i], parents, cellOfPath, callers, callees);
      }
      Column sums = values[i].column(column).resized(visited[i].length);
      sums.addCells(callers, callees, pairs);
      columns[i] = sums.words();
    }
  }

  /** Lists the cell of each callee beside its caller's, last row first, and returns how many. */
  private int pairUp(int[] paths, int[] parents, int[] cellOfPath, int[] callers, int[] callees) {
    for (int cell = 0; cell < paths.length; cell++) {
      cellOfPath[paths[cell]] = cell;
    }
    int count = 0;
    for (int row = pathOfRow.length - 1; row > 0; row--) {
      int path = pathOfRow[row];
      // An entry may be left over from another location.
      if (path >= 0 && cellOfPath[path] < paths.length && paths[cellOfPath[path]] == path) {
        callers[count] = cellOfPath[parents[path]];
        callees[count++] = cellOfPath[path];
      }
    }
    return count;
  }
}
