package io.codaprof.internal.viewer;

import io.codaprof.analysis.Metric;
import java.util.Arrays;

/** How cells combine. A row is its cells one after the other, each {@link #width} numbers long. */
enum Merge {
  SUM(0),
  MINIMUM(Double.NaN),
  MAXIMUM(Double.NaN),
  /** Count, minimum, maximum, sum and sum of squares. */
  TUPLE(0, Double.NaN, Double.NaN, 0, 0);

  final int width;

  @SuppressWarnings("ImmutableEnumChecker") // It is only read.
  private final double[] neutral;

  Merge(double... neutral) {
    this.neutral = neutral;
    width = neutral.length;
  }

  static Merge of(Metric metric) {
    return switch (metric.kind()) {
      case MINIMUM -> MINIMUM;
      case MAXIMUM -> MAXIMUM;
      case TUPLE -> TUPLE;
      default -> SUM;
    };
  }

  double[] neutralRow(int cells) {
    double[] row = new double[cells * width];
    if (this != SUM) {
      Arrays.setAll(row, i -> neutral[i % width]);
    }
    return row;
  }

  boolean isNeutral(double[] row) {
    for (int i = 0; i < row.length; i += width) {
      if (Double.isNaN(neutral[0]) ? !Double.isNaN(row[i]) : row[i] != 0) {
        return false;
      }
    }
    return true;
  }

  /** Merges each cell of the row into the same cell of the target. */
  void rows(double[] target, double[] row) {
    if (this == SUM) {
      for (int i = 0; i < row.length; i++) {
        target[i] += row[i];
      }
      return;
    }
    for (int i = 0; i < row.length; i += width) {
      cell(target, i, row, i);
    }
  }

  /** Merges all cells of the row into one cell of the target. */
  void fold(double[] target, int cell, double[] row) {
    if (this == SUM) {
      double sum = 0;
      for (double value : row) {
        sum += value;
      }
      target[cell] += sum;
      return;
    }
    for (int i = 0; i < row.length; i += width) {
      cell(target, cell * width, row, i);
    }
  }

  private void cell(double[] target, int to, double[] row, int from) {
    if (this == MINIMUM) {
      target[to] = least(target[to], row[from]);
    } else if (this == MAXIMUM) {
      target[to] = greatest(target[to], row[from]);
    } else {
      target[to] += row[from];
      target[to + 1] = least(target[to + 1], row[from + 1]);
      target[to + 2] = greatest(target[to + 2], row[from + 2]);
      target[to + 3] += row[from + 3];
      target[to + 4] += row[from + 4];
    }
  }

  private static double least(double a, double b) {
    return b < a || Double.isNaN(a) ? b : a;
  }

  private static double greatest(double a, double b) {
    return b > a || Double.isNaN(a) ? b : a;
  }
}
