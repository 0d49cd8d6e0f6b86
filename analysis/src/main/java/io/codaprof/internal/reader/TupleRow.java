package io.codaprof.internal.reader;

import io.codaprof.analysis.Tuple;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Cells of type TAU_ATOMIC. */
final class TupleRow extends Row {
  private final Tuple[] cells;

  TupleRow(int width) {
    cells = new Tuple[width];
  }

  List<Tuple> tuples() {
    return List.of(cells);
  }

  @Override
  void clear() {
    Arrays.fill(cells, Tuple.EMPTY);
  }

  @Override
  void load(ByteBuffer stored) {
    for (int i = 0; i < cells.length; i++) {
      long count = Integer.toUnsignedLong(stored.getInt());
      Tuple cell =
          new Tuple(
              count,
              stored.getDouble(),
              stored.getDouble(),
              stored.getDouble(),
              stored.getDouble());
      cells[i] = count == 0 ? Tuple.EMPTY : cell;
    }
  }

  @Override
  void merge(Row other) {
    Tuple[] others = ((TupleRow) other).cells;
    Arrays.setAll(cells, i -> cells[i].merge(others[i]));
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
