package io.codaprof.internal.profile;

import java.util.Optional;

/**
 * One bar of a call path's histogram of message sizes.
 *
 * @param path the call path's fingerprint, which unlike its id is the same in every rank and file,
 *     or {@link MessageTable#REST}
 * @param sizeClass the number of binary digits of the size, so that 4 stands for 8 to 15 bytes
 */
public record SizeKey(String path, Direction direction, int sizeClass) {
  /** The fingerprint of the root. */
  public static final long ROOT = 0xcbf29ce484222325L;

  private static final long FNV_PRIME = 0x100000001b3L;

  /** How a message took part in a call. */
  public enum Direction {
    SENT('s'),
    RECEIVED('r'),
    COLLECTIVE('c');

    public final char letter;

    Direction(char letter) {
      this.letter = letter;
    }
  }

  public static int classOf(long bytes) {
    return Long.SIZE - Long.numberOfLeadingZeros(bytes);
  }

  public long leastBytes() {
    return (1L << sizeClass) >>> 1;
  }

  public long mostBytes() {
    return (1L << sizeClass) - 1;
  }

  public static String text(String path, char direction, int sizeClass) {
    return path + '.' + direction + sizeClass;
  }

  public static Optional<SizeKey> parse(String text) {
    int dot = text.indexOf('.');
    for (Direction direction : Direction.values()) {
      if (dot > 0 && text.startsWith("." + direction.letter, dot)) {
        String digits = text.substring(dot + 2);
        return digits.matches("[1-5]?[0-9]|6[0-3]")
            ? Optional.of(new SizeKey(text.substring(0, dot), direction, Integer.parseInt(digits)))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** The fingerprint of a callee, to which {@link #ofParameter} of each parameter must be added. */
  public static long ofCallee(long caller, String paradigm, String mangledName) {
    return hash(hash(caller, paradigm), mangledName);
  }

  public static long ofParameter(String key, String value) {
    // Without the mixing, values that two keys swap could have the same sum.
    long hash = hash(hash(ROOT, key), value);
    return (hash ^ (hash >>> 32)) * FNV_PRIME;
  }

  /** FNV-1a over code points. Those that a file may store differently count as a blank. */
  private static long hash(long start, String text) {
    long hash = start;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      i += Character.charCount(point);
      boolean unsafe =
          Character.isISOControl(point)
              || (point >= 0xD800 && point <= 0xDFFF)
              || (point >= 0xFFFD && point <= 0xFFFF);
      hash = (hash ^ (unsafe ? ' ' : point)) * FNV_PRIME;
    }
    return hash * FNV_PRIME;
  }
}
