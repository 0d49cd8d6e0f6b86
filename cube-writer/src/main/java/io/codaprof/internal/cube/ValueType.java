package io.codaprof.internal.cube;

/** The type of a metric's cells, named as in the file. All are little-endian. */
public enum ValueType {
  UINT64,
  INT64,
  DOUBLE,
  /** Merged by minimum. An empty cell holds {@code Double.MAX_VALUE}. */
  MINDOUBLE,
  /** Merged by maximum. An empty cell holds {@code -Double.MAX_VALUE}. */
  MAXDOUBLE,
  /**
   * An unsigned 32-bit count, then four doubles without padding: minimum, maximum, sum and sum of
   * squares. An empty cell holds (0, MAX_VALUE, -MAX_VALUE, 0, 0).
   */
  TAU_ATOMIC;

  /** The size of one cell. */
  public int bytes() {
    return this == TAU_ATOMIC ? Integer.BYTES + 4 * Double.BYTES : Long.BYTES;
  }

  /** Whether cells merge by addition. A metric of another type is exclusive and has every row. */
  public boolean isSummed() {
    return this == UINT64 || this == INT64 || this == DOUBLE;
  }
}
