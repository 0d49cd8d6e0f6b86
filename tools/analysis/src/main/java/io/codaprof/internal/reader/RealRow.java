package io.codaprof.internal.reader;

import io.codaprof.internal.profile.MetricDef;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Doubles that merge by sum, minimum or maximum. */
final class RealRow extends Row {
  /** The relative error that each term may bring into a sum, here and in the file's producer. */
  private static final double NOISE_PER_TERM = 4 * Math.ulp(1.0);

  /** CUBE3 prints the neutral with few digits, so it need not be Double.MAX_VALUE itself. */
  private static final double NEUTRAL_FROM = 1.797e308;

  private final MetricDef.Kind kind;
  private final double[] cells;

  RealRow(MetricDef.Kind kind, int width) {
    this.kind = kind;
    cells = new double[width];
  }

  @Override
  void clear() {
    Arrays.fill(cells, Double.longBitsToDouble(kind.neutral(0)));
  }

  @Override
  void load(ByteBuffer stored) {
    stored.asDoubleBuffer().get(cells);
  }

  @Override
  void merge(Row other) {
    double[] others = ((RealRow) other).cells;
    if (kind.isSum()) {
      for (int i = 0; i < cells.length; i++) {
        cells[i] += others[i];
      }
      return;
    }
    for (int i = 0; i < cells.length; i++) {
      cells[i] =
          kind == MetricDef.Kind.DOUBLE_MIN
              ? Math.min(cells[i], others[i])
              : Math.max(cells[i], others[i]);
    }
  }

  @Override
  void subtractFrom(Row inclusive, int callees) {
    double[] whole = ((RealRow) inclusive).cells;
    double noise = NOISE_PER_TERM * (callees + 1);
    for (int i = 0; i < cells.length; i++) {
      double own = whole[i] - cells[i];
      cells[i] = Math.abs(own) < noise * Math.abs(whole[i]) ? 0 : own;
    }
  }

  @Override
  void copyTo(double[] values) {
    System.arraycopy(cells, 0, values, 0, cells.length);
    if (kind.isSum()) {
      return;
    }
    double sign = kind == MetricDef.Kind.DOUBLE_MIN ? 1 : -1;
    for (int i = 0; i < values.length; i++) {
      if (sign * values[i] >= NEUTRAL_FROM) {
        values[i] = Double.NaN;
      }
    }
  }

  @Override
  String text(int cell) {
    return isUnvisited(cell) ? "" : format(cells[cell]);
  }

  /** Text that parses back to the same number. */
  static String format(double value) {
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : Double.toString(value);
  }

  private boolean isUnvisited(int cell) {
    return !kind.isSum()
        && (kind == MetricDef.Kind.DOUBLE_MIN ? cells[cell] : -cells[cell]) >= NEUTRAL_FROM;
  }
}
