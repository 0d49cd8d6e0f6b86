package io.codaprof.internal.mpj.probe;

/** The sizes of MPJ's datatypes. Its own {@code getByteSize} is wrong for a Struct. */
final class Datatypes {
  private static final int PACKED = 9;
  private static final int OBJECT = 12;

  /** By base type: null, byte, char, short, boolean, int, long, float, double. */
  private static final int[] WIDTHS = {0, 1, 2, 2, 1, 4, 8, 4, 8};

  private Datatypes() {}

  /** The bytes of one element of this base type. */
  static int width(int base) {
    return base >= 0 && base < WIDTHS.length ? WIDTHS[base] : 0;
  }

  static long bytes(long count, Views.Datatype type) {
    return Math.max(0, count) * type.codaElements() * width(type.codaBaseType());
  }

  /** Whether only the message itself tells its size. */
  static boolean isOpaque(int base) {
    return base == PACKED || base == OBJECT;
  }

  static boolean isPacked(Views.Datatype type) {
    return type.codaBaseType() == PACKED;
  }
}
