package io.codaprof.internal.cube;

import io.codaprof.internal.profile.MetricDef.Kind;

/** The type of a metric's cells, named as in the file. Coda only reads those below 8 bytes. */
public enum ValueType {
  UINT64(8, Kind.LONG_SUM),
  INT64(8, Kind.LONG_SUM),
  DOUBLE(8, Kind.DOUBLE_SUM),
  MINDOUBLE(8, Kind.DOUBLE_MIN),
  MAXDOUBLE(8, Kind.DOUBLE_MAX),
  /** An unsigned 32-bit count, then without padding minimum, maximum, sum and sum of squares. */
  TAU_ATOMIC(Integer.BYTES + 4 * Double.BYTES, Kind.TUPLE),
  UINT32(4, Kind.LONG_SUM),
  INT32(4, Kind.LONG_SUM),
  UINT16(2, Kind.LONG_SUM),
  INT16(2, Kind.LONG_SUM),
  UINT8(1, Kind.LONG_SUM),
  INT8(1, Kind.LONG_SUM);

  private final int bytes;
  private final Kind kind;

  ValueType(int bytes, Kind kind) {
    this.bytes = bytes;
    this.kind = kind;
  }

  /** The type in which Coda stores values of this kind. */
  public static ValueType of(Kind kind) {
    for (ValueType type : values()) {
      if (type.kind == kind) {
        return type;
      }
    }
    throw new IllegalArgumentException("no type holds " + kind);
  }

  /** The size of one cell. */
  public int bytes() {
    return bytes;
  }

  /** How cells merge, and what an empty one holds. */
  public Kind kind() {
    return kind;
  }

  /** Whether cells merge by addition. A metric of another type is exclusive and has every row. */
  public boolean isSummed() {
    return kind.isSum();
  }
}
