package io.codaprof.internal.unification;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.Location;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** One process held by this rank: gives its definitions, and later its part of each row. */
final class LocalValues {
  private final ProcessProfile profile;
  private final Values[] values;
  private final Column[] columns;
  private final int[] cellShift;

  /** The process's own path for each sorted id, or -1 where it has none. */
  private int[] pathOfRow = {};

  private boolean hasMetric;

  LocalValues(ProcessProfile profile) {
    this.profile = profile;
    values = new Values[profile.locations().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = profile.locations().get(i).values();
    }
    columns = new Column[values.length];
    cellShift = new int[values.length];
  }

  Definitions describe() {
    int[] ids = new int[profile.paths().size()];
    CallTree tree = CallTree.of(profile.paths(), ids);
    List<MetricDef> metrics = new ArrayList<>(profile.metrics());
    metrics.sort(Metrics.ORDER);
    BitSet[] rows = new BitSet[metrics.size()];
    for (int metric = 0; metric < rows.length; metric++) {
      rows[metric] = filledRows(metrics.get(metric), tree, ids);
    }
    double[] seconds = new double[tree.regions().size()];
    long[] visits = new long[seconds.length];
    int timeColumn = sumColumn(MetricDef.TIME);
    int visitsColumn = sumColumn(MetricDef.VISITS);
    long threads = 0;
    for (Location location : profile.locations()) {
      threads += location.threads();
      Values own = location.values();
      for (int cell = 0; cell < own.size(); cell++) {
        int region = tree.regionId(ids[own.path(cell)]);
        seconds[region] += timeColumn < 0 ? 0 : own.column(timeColumn).getDouble(cell);
        visits[region] += visitsColumn < 0 ? 0 : (long) own.column(visitsColumn).getDouble(cell);
      }
    }
    return new Definitions(tree, metrics, rows, values.length, threads, seconds, visits);
  }

  /** Learns the ids of a tree that contains this process's. */
  void placeIn(CallTree whole) {
    int[] sortedIds = new int[profile.paths().size()];
    int[] wholeIds = CallTree.of(profile.paths(), sortedIds).idsIn(whole);
    pathOfRow = new int[whole.size()];
    Arrays.fill(pathOfRow, -1);
    for (int path = 0; path < sortedIds.length; path++) {
      pathOfRow[wholeIds[sortedIds[path]]] = path;
    }
  }

  void beginMetric(MetricDef metric) {
    int column = MetricDef.indexOf(profile.metrics(), metric.name());
    hasMetric = column >= 0;
    for (int i = 0; hasMetric && i < values.length; i++) {
      Column exclusive = values[i].column(column);
      columns[i] = Metrics.isInclusive(metric) ? inclusive(i, exclusive) : exclusive;
    }
  }

  void writeRow(MetricDef.Kind kind, int row, ChunkedOutput out) throws IOException {
    int path = hasMetric ? pathOfRow[row] : -1;
    int words = kind.words();
    for (int i = 0; i < values.length; i++) {
      int cell = path < 0 ? -1 : cellOf(i, path);
      for (int word = 0; word < words; word++) {
        long bits = cell < 0 ? kind.neutral(word) : columns[i].word(cell, word);
        Metrics.writeWord(kind, word, bits, out);
      }
    }
  }

  private int sumColumn(MetricDef metric) {
    int column = MetricDef.indexOf(profile.metrics(), metric.name());
    return column >= 0 && profile.metrics().get(column).kind().isSum() ? column : -1;
  }

  private BitSet filledRows(MetricDef metric, CallTree tree, int[] ids) {
    int index = MetricDef.indexOf(profile.metrics(), metric.name());
    boolean[] filled = new boolean[ids.length];
    for (Values own : values) {
      Column column = own.column(index);
      for (int cell = 0; cell < own.size(); cell++) {
        int row = ids[own.path(cell)];
        filled[row] = filled[row] || !column.isNeutral(cell);
      }
    }
    boolean inclusive = Metrics.isInclusive(metric);
    BitSet rows = new BitSet();
    for (int row = filled.length - 1; row >= 0; row--) {
      if (filled[row]) {
        rows.set(row);
        if (inclusive && row > 0) {
          filled[tree.parent(row)] = true;
        }
      }
    }
    return rows;
  }

  /** Adds in sorted order, so that rounding does not depend on the order of definition. */
  private Column inclusive(int location, Column exclusive) {
    CallPaths paths = profile.paths();
    Column sums = exclusive.resized(exclusive.size());
    for (int row = pathOfRow.length - 1; row > 0; row--) {
      int path = pathOfRow[row];
      int cell = path < 0 ? -1 : cellOf(location, path);
      if (cell >= 0) {
        sums.merge(values[location].cellOf(paths.parent(path)), sums, cell);
      }
    }
    return sums;
  }

  /** Paths and cells mostly run in step, which saves the search. */
  private int cellOf(int location, int path) {
    Values own = values[location];
    int guess = path - cellShift[location];
    if (guess >= 0 && guess < own.size() && own.path(guess) == path) {
      return guess;
    }
    int cell = own.cellOf(path);
    if (cell >= 0) {
      cellShift[location] = path - cell;
    }
    return cell;
  }
}
