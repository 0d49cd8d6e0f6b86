package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.WaitKind;
import java.util.EnumMap;
import java.util.Map;

/**
 * The own values of a rank's initial thread, or of all its others, by call path. Times are in ns.
 */
final class LocationSums {
  final long[] visits;
  final long[] time;
  final double[] critical;
  final double[] costsOfWork;
  final ByKind waiting = new ByKind();
  final ByKind shortTermCosts = new ByKind();
  final ByKind longTermCosts = new ByKind();
  int threads;

  /** Takes memory only for the kinds that occur. */
  final class ByKind {
    private final Map<WaitKind, double[]> columns = new EnumMap<>(WaitKind.class);

    void add(WaitKind kind, int path, double nanos) {
      double[] column = columns.get(kind);
      if (column == null) {
        column = new double[time.length];
        columns.put(kind, column);
      }
      column[path] += nanos;
    }

    double of(WaitKind kind, int path) {
      double[] column = columns.get(kind);
      return column == null ? 0 : column[path];
    }

    double of(int path) {
      double sum = 0;
      for (double[] column : columns.values()) {
        sum += column[path];
      }
      return sum;
    }
  }

  LocationSums(int pathCount) {
    visits = new long[pathCount];
    time = new long[pathCount];
    costsOfWork = new double[pathCount];
    critical = new double[pathCount];
  }
}
