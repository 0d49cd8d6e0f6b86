package io.codaprof.internal.traces.timeline;

import java.util.Arrays;

/** Numbers that are not negative, as varints. They are read in the order of their writing. */
final class NumberBuffer {
  private static final int LONGEST = 10;

  private byte[] bytes;
  private int length;
  private int position;

  NumberBuffer() {
    bytes = new byte[0];
  }

  NumberBuffer(byte[] written) {
    bytes = written;
    length = written.length;
  }

  NumberBuffer add(long number) {
    reserve(LONGEST);
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes[length++] = (byte) (rest | 0x80);
    }
    bytes[length++] = (byte) rest;
    return this;
  }

  void addAll(byte[] written) {
    reserve(written.length);
    System.arraycopy(written, 0, bytes, length, written.length);
    length += written.length;
  }

  boolean hasNext() {
    return position < length;
  }

  long next() {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = bytes[position++];
      number |= (part & 0x7FL) << shift;
      if (part >= 0) {
        return number;
      }
    }
  }

  /** Returns all that was written, and forgets it. */
  byte[] take() {
    byte[] taken = Arrays.copyOf(bytes, length);
    length = 0;
    position = 0;
    return taken;
  }

  private void reserve(int more) {
    if (length + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + more, 2 * bytes.length));
    }
  }
}
