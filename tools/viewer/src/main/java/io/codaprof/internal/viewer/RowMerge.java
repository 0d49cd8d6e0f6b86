package io.codaprof.internal.viewer;

import io.codaprof.analysis.Metric;
import io.codaprof.internal.reader.PathSums;
import java.util.Arrays;

/** How cells combine. A row is its cells one after the other, each {@link #width} numbers long. */
record RowMerge(Metric.Kind kind) {
  static final RowMerge SUM = new RowMerge(Metric.Kind.REAL_SUM);

  /** Count, minimum, maximum, sum and sum of squares. */
  private static final double[] NEUTRAL_TUPLE = {0, Double.NaN, Double.NaN, 0, 0};

  /** Rates have no sum, so the viewer shows their statistics, as {@code coda report} does. */
  static RowMerge of(Metric metric) {
    return new RowMerge(PathSums.isRate(metric) ? Metric.Kind.TUPLE : metric.kind());
  }

  boolean isTuple() {
    return kind == Metric.Kind.TUPLE;
  }

  int width() {
    return isTuple() ? NEUTRAL_TUPLE.length : 1;
  }

  double[] neutralRow(int cells) {
    double[] row = new double[cells * width()];
    if (isTuple()) {
      Arrays.setAll(row, i -> NEUTRAL_TUPLE[i % NEUTRAL_TUPLE.length]);
    } else if (!kind.isSum()) {
      Arrays.fill(row, Double.NaN);
    }
    return row;
  }

  boolean isNeutral(double[] row) {
    for (int i = 0; i < row.length; i += width()) {
      if ((kind.isSum() || isTuple()) ? row[i] != 0 : !Double.isNaN(row[i])) {
        return false;
      }
    }
    return true;
  }

  /** Merges each cell of the row into the same cell of the target. */
  void rows(double[] target, double[] row) {
    if (kind.isSum()) {
      for (int i = 0; i < row.length; i++) {
        target[i] += row[i];
      }
      return;
    }
    if (isTuple()) {
      for (int i = 0; i < row.length; i += width()) {
        tuple(target, i, row, i);
      }
      return;
    }
    double sign = sign();
    for (int i = 0; i < row.length; i++) {
      // The first test settles nearly every cell. It fails where either side is unvisited.
      if (!(sign * row[i] <= sign * target[i]) && !Double.isNaN(row[i])) {
        target[i] = row[i];
      }
    }
  }

  /** Merges all cells of the row into one cell of the target. */
  void fold(double[] target, int cell, double[] row) {
    if (kind.isSum()) {
      double sum = 0;
      for (double value : row) {
        sum += value;
      }
      target[cell] += sum;
      return;
    }
    if (isTuple()) {
      for (int i = 0; i < row.length; i += width()) {
        tuple(target, cell * width(), row, i);
      }
      return;
    }
    double sign = sign();
    double extreme = sign * target[cell];
    for (double value : row) {
      if (!(sign * value <= extreme) && !Double.isNaN(value)) {
        extreme = sign * value;
      }
    }
    target[cell] = sign * extreme;
  }

  /** The factor that turns a minimum into a maximum. */
  private double sign() {
    return kind == Metric.Kind.MINIMUM ? -1 : 1;
  }

  private static void tuple(double[] target, int to, double[] row, int from) {
    target[to] += row[from];
    target[to + 1] = least(target[to + 1], row[from + 1]);
    target[to + 2] = greatest(target[to + 2], row[from + 2]);
    target[to + 3] += row[from + 3];
    target[to + 4] += row[from + 4];
  }

  private static double least(double a, double b) {
    return b < a || Double.isNaN(a) ? b : a;
  }

  private static double greatest(double a, double b) {
    return b > a || Double.isNaN(a) ? b : a;
  }
}
