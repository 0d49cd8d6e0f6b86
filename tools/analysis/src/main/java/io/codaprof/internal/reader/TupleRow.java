package io.codaprof.internal.reader;

import io.codaprof.analysis.Tuple;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Cells of type TAU_ATOMIC. */
final class TupleRow extends Row {
  private static final Tuple NEUTRAL = new Tuple(0, Double.MAX_VALUE, -Double.MAX_VALUE, 0, 0);

  private final Tuple[] cells;

  TupleRow(int width) {
    cells = new Tuple[width];
  }

  List<Tuple> tuples() {
    return Arrays.stream(cells).map(cell -> cell.count() == 0 ? Tuple.EMPTY : cell).toList();
  }

  @Override
  void clear() {
    Arrays.fill(cells, NEUTRAL);
  }

  @Override
  void load(ByteBuffer stored) {
    for (int i = 0; i < cells.length; i++) {
      long count = Integer.toUnsignedLong(stored.getInt());
      cells[i] =
          new Tuple(
              count,
              stored.getDouble(),
              stored.getDouble(),
              stored.getDouble(),
              stored.getDouble());
    }
  }

  @Override
  void merge(Row other) {
    Tuple[] others = ((TupleRow) other).cells;
    Arrays.setAll(cells, i -> merge(cells[i], others[i]));
  }

  /** Unlike Tuple.merge, and as in CubeLib, the stored extremes of an empty cell count too. */
  private static Tuple merge(Tuple a, Tuple b) {
    return new Tuple(
        a.count() + b.count(),
        Math.min(a.minimum(), b.minimum()),
        Math.max(a.maximum(), b.maximum()),
        a.sum() + b.sum(),
        a.sumOfSquares() + b.sumOfSquares());
  }

  @Override
  void copyTo(double[] values) {
    Arrays.setAll(values, i -> cells[i].mean());
  }

  @Override
  String text(int cell) {
    Tuple tuple = cells[cell];
    if (tuple.count() == 0) {
      return "0,,,0,0";
    }
    return String.join(
        ",",
        Long.toString(tuple.count()),
        RealRow.format(tuple.minimum()),
        RealRow.format(tuple.maximum()),
        RealRow.format(tuple.sum()),
        RealRow.format(tuple.sumOfSquares()));
  }
}
