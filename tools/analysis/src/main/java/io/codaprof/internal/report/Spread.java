package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How a call path's own value varies over threads. Nothing here is summed along the call tree.
 *
 * @param tuple its extremes and deviation are NaN if a sum hides the single threads
 */
public record Spread(CallPath path, Tuple tuple) {
  /** One spread for each call path of the scope that has values, in the scope's order. */
  public static List<Spread> of(CubeFile file, Metric metric, Scope scope, Progress progress)
      throws IOException {
    Metric stats = ReportMetrics.tuples(file, metric).orElse(null);
    Threads threads = new Threads(file);
    BitSet leftOut = new BitSet();
    if (PathSums.isSummable(metric)) {
      threads.uncounted().stream().mapToInt(Location::id).forEach(leftOut::set);
    }
    Map<CallPath, Tuple> swept = new HashMap<>();
    boolean sweeps = stats == null && PathSums.isSummable(metric) && scope.isWhole();
    if (sweeps) {
      RowAccess.sweep(
          file,
          metric,
          progress,
          (path, row) -> swept.put(path, ofCells(metric, path, row, threads, leftOut)));
    }
    List<Spread> spreads = new ArrayList<>();
    long done = 0;
    for (CallPath path : scope.paths()) {
      Tuple tuple = swept.get(path);
      if (stats != null) {
        tuple = file.tuples(stats, path).stream().reduce(Tuple.EMPTY, Tuple::merge);
      } else if (tuple == null) {
        tuple = ofCells(metric, path, RowAccess.exclusive(file, metric, path), threads, leftOut);
      }
      if (tuple.count() > 0 && SpecialRegions.counts(metric, path)) {
        spreads.add(new Spread(path, tuple));
      }
      if (!sweeps) {
        progress.at(++done, scope.paths().size());
      }
    }
    return spreads;
  }

  private static Tuple ofCells(
      Metric metric, CallPath path, double[] row, Threads threads, BitSet leftOut)
      throws IOException {
    double[] visiting = PathSums.isSummable(metric) ? threads.visiting(path, row) : null;
    Tuple all = Tuple.EMPTY;
    for (int id = 0; id < row.length; id++) {
      double cell = row[id];
      boolean unvisited = Double.isNaN(cell) || (cell == 0 && metric.kind().isSum());
      long count = visiting != null ? (long) visiting[id] : unvisited ? 0 : 1;
      double single = count == 1 ? cell : Double.NaN;
      if (count > 0 && !leftOut.get(id)) {
        all = all.merge(new Tuple(count, single, single, cell, single * single));
      }
    }
    return all;
  }
}
