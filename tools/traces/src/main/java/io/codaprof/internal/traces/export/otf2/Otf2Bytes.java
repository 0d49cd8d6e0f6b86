package io.codaprof.internal.traces.export.otf2;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;

/** A growing buffer with OTF2's encodings, all little-endian. */
final class Otf2Bytes {
  /** In code points. Such a text fits a chunk of definitions, as every record must. */
  static final int LONGEST_TEXT = 1_000_000;

  private static final Pattern UNWRITABLE = Pattern.compile("[\\x00\\p{Cs}]");
  private static final int ALL_ONES = 0xFF;

  private byte[] bytes = new byte[32];
  private int size;

  Otf2Bytes oneByte(int value) {
    return fixed(value, 1);
  }

  Otf2Bytes fixed(long value, int width) {
    reserve(width);
    for (int i = 0; i < width; i++) {
      bytes[size++] = (byte) (value >>> (8 * i));
    }
    return this;
  }

  /** The count of significant bytes, then those. -1 means "undefined" in a field of any width. */
  Otf2Bytes unsigned(long value) {
    return value == -1 ? oneByte(ALL_ONES) : signed(value);
  }

  Otf2Bytes signed(long value) {
    int width = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value)) / 8;
    return oneByte(width).fixed(value, width);
  }

  /** UTF-8 up to a NUL. What that cannot hold becomes U+FFFD. */
  Otf2Bytes text(String text) {
    String kept =
        text.codePointCount(0, text.length()) > LONGEST_TEXT
            ? text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT - 1)) + "…"
            : text;
    byte[] encoded = UNWRITABLE.matcher(kept).replaceAll("\uFFFD").getBytes(UTF_8);
    return append(encoded, encoded.length).oneByte(0);
  }

  /** The type, the length of the fields, and the fields. */
  Otf2Bytes record(int type, Otf2Bytes fields) {
    oneByte(type);
    if (fields.size < ALL_ONES) {
      oneByte(fields.size);
    } else {
      oneByte(ALL_ONES).fixed(fields.size, Long.BYTES);
    }
    return append(fields);
  }

  Otf2Bytes append(Otf2Bytes other) {
    return append(other.bytes, other.size);
  }

  private Otf2Bytes append(byte[] more, int length) {
    reserve(length);
    System.arraycopy(more, 0, bytes, size, length);
    size += length;
    return this;
  }

  Otf2Bytes clear() {
    size = 0;
    return this;
  }

  int size() {
    return size;
  }

  ByteBuffer contents() {
    return ByteBuffer.wrap(bytes, 0, size);
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
    }
  }
}
