package io.codaprof.internal.filter;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of characters in a pattern, such as {@code [a-z_]} or {@code [![:digit:]]}. */
final class Bracket {
  /** The index after the closing bracket. */
  final int end;

  private final boolean negated;

  /** The first and the last character of each range. */
  private final int[] ranges;

  private Bracket(int end, boolean negated, int[] ranges) {
    this.end = end;
    this.negated = negated;
    this.ranges = ranges;
  }

  /** The set that opens at this index, or null if it is never closed. */
  static @Nullable Bracket parse(String pattern, int open) {
    int at = open + 1;
    boolean negated = pattern.startsWith("!", at) || pattern.startsWith("^", at);
    at += negated ? 1 : 0;
    int first = at;
    int[] ranges = new int[0];
    while (at < pattern.length()) {
      if (pattern.charAt(at) == ']' && at > first) {
        return new Bracket(at + 1, negated, ranges);
      }
      int close = pattern.startsWith("[:", at) ? pattern.indexOf(":]", at + 2) : -1;
      String named = close < 0 ? "" : rangesOfClass(pattern.substring(at + 2, close));
      if (!named.isEmpty()) {
        for (int i = 0; i < named.length(); i += 2) {
          ranges = with(ranges, named.charAt(i), named.charAt(i + 1));
        }
        at = close + 2;
        continue;
      }
      at = Glob.unescaped(pattern, at);
      int low = pattern.codePointAt(at);
      int high = low;
      at += Character.charCount(low);
      if (pattern.startsWith("-", at)
          && at + 1 < pattern.length()
          && pattern.charAt(at + 1) != ']') {
        at = Glob.unescaped(pattern, at + 1);
        high = pattern.codePointAt(at);
        at += Character.charCount(high);
      }
      ranges = with(ranges, low, high);
    }
    return null;
  }

  boolean contains(int character) {
    for (int i = 0; i < ranges.length; i += 2) {
      if (character >= ranges[i] && character <= ranges[i + 1]) {
        return !negated;
      }
    }
    return negated;
  }

  private static int[] with(int[] ranges, int low, int high) {
    int[] more = Arrays.copyOf(ranges, ranges.length + 2);
    more[ranges.length] = low;
    more[ranges.length + 1] = high;
    return more;
  }

  /** POSIX's classes in the C locale. */
  private static String rangesOfClass(String name) {
    return switch (name) {
      case "alnum" -> "09AZaz";
      case "alpha" -> "AZaz";
      case "blank" -> "\t\t  ";
      case "cntrl" -> "\0\37\177\177";
      case "digit" -> "09";
      case "graph" -> "!~";
      case "lower" -> "az";
      case "print" -> " ~";
      case "punct" -> "!/:@[`{~";
      case "space" -> "\t\r  ";
      case "upper" -> "AZ";
      case "xdigit" -> "09AFaf";
      default -> "";
    };
  }
}
