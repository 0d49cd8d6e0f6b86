package io.codaprof.internal.reader;

import io.codaprof.analysis.Metric;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types of cell that Coda evaluates. */
enum CellType {
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  UINT64(8),
  DOUBLE(8),
  MINDOUBLE(8),
  MAXDOUBLE(8),
  TAU_ATOMIC(36);

  final int bytes;

  CellType(int bytes) {
    this.bytes = bytes;
  }

  static @Nullable CellType named(String dtype) {
    return switch (dtype) {
      case "FLOAT" -> DOUBLE;
      case "INTEGER", "SIGNED INTEGER" -> INT64;
      case "UNSIGNED INTEGER" -> UINT64;
      case "INT", "SIGNED INT" -> INT32;
      case "UNSIGNED INT" -> UINT32;
      case "SHORT INT", "SIGNED SHORT INT" -> INT16;
      case "UNSIGNED SHORT INT" -> UINT16;
      case "CHAR" -> UINT8;
      default ->
          Stream.of(values()).filter(type -> type.name().equals(dtype)).findAny().orElse(null);
    };
  }

  Metric.Kind kind() {
    return switch (this) {
      case DOUBLE -> Metric.Kind.REAL_SUM;
      case MINDOUBLE -> Metric.Kind.MINIMUM;
      case MAXDOUBLE -> Metric.Kind.MAXIMUM;
      case TAU_ATOMIC -> Metric.Kind.TUPLE;
      default -> Metric.Kind.INTEGER_SUM;
    };
  }

  /** Wraps an integer into this type's range. */
  long narrow(long value) {
    return switch (this) {
      case INT8 -> (byte) value;
      case UINT8 -> value & 0xff;
      case INT16 -> (short) value;
      case UINT16 -> value & 0xffff;
      case INT32 -> (int) value;
      case UINT32 -> value & 0xffff_ffffL;
      default -> value;
    };
  }

  /** A row whose cells are not yet set. */
  Row newRow(int width) {
    return switch (kind()) {
      case INTEGER_SUM -> new IntegerRow(this, width);
      case TUPLE -> new TupleRow(width);
      default -> new RealRow(kind(), width);
    };
  }
}
