package io.codaprof.internal.reader;

import io.codaprof.internal.cube.ValueType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** Integers, summed in 64 bits. */
final class IntegerRow extends Row {
  private final ValueType type;
  private final long[] cells;

  /** The cells of type UINT64 that hold a negative difference. */
  private final BitSet negative = new BitSet();

  private final boolean asCubeLib;

  IntegerRow(ValueType type, int width, boolean asCubeLib) {
    this.type = type;
    this.asCubeLib = asCubeLib;
    cells = new long[width];
  }

  @Override
  void clear() {
    negative.clear();
    Arrays.fill(cells, 0);
  }

  @Override
  void load(ByteBuffer stored) {
    negative.clear();
    if (type.bytes() == Long.BYTES) {
      stored.asLongBuffer().get(cells);
      return;
    }
    for (int i = 0; i < cells.length; i++) {
      cells[i] =
          narrow(
              switch (type.bytes()) {
                case 1 -> stored.get();
                case 2 -> stored.getShort();
                default -> stored.getInt();
              });
    }
  }

  @Override
  void merge(Row other) {
    long[] others = ((IntegerRow) other).cells;
    for (int i = 0; i < cells.length; i++) {
      cells[i] += others[i];
    }
  }

  /** Wraps an integer into the range of the row's type. */
  private long narrow(long value) {
    return switch (type) {
      case INT8 -> (byte) value;
      case UINT8 -> value & 0xff;
      case INT16 -> (short) value;
      case UINT16 -> value & 0xffff;
      case INT32 -> (int) value;
      case UINT32 -> value & 0xffff_ffffL;
      default -> value;
    };
  }

  /** In CubeLib, UINT64 stops at 0 and the narrower types wrap. */
  @Override
  void subtractFrom(Row inclusive, int callees) {
    long[] whole = ((IntegerRow) inclusive).cells;
    for (int i = 0; i < cells.length; i++) {
      boolean belowZero = type == ValueType.UINT64 && Long.compareUnsigned(whole[i], cells[i]) < 0;
      cells[i] = whole[i] - cells[i];
      if (asCubeLib) {
        cells[i] = belowZero ? 0 : narrow(cells[i]);
      } else if (belowZero) {
        negative.set(i);
      }
    }
  }

  @Override
  void copyTo(double[] values) {
    boolean unsigned = type == ValueType.UINT64;
    for (int i = 0; i < cells.length; i++) {
      long cell = cells[i];
      boolean huge = unsigned && cell < 0 && !negative.get(i);
      values[i] = huge ? 2.0 * (double) ((cell >>> 1) | (cell & 1)) : (double) cell;
    }
  }

  @Override
  String text(int cell) {
    return type == ValueType.UINT64
        ? Long.toUnsignedString(cells[cell])
        : Long.toString(cells[cell]);
  }
}
