package io.codaprof.internal.systemtree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * A node's class and name, with the name cut around the number that counts hosts.
 *
 * <p>Names that differ only in that number are a family. Within one, shorter numbers sort first, so
 * counting up always ascends. Where a name is cut does not depend on the number's value.
 *
 * @param digits the length of the number with its leading zeros; 0 if the name has none
 */
record NodeName(String className, String prefix, String suffix, int digits, long number)
    implements Comparable<NodeName> {
  /** What fits a long. The rest of a longer run of digits stays in the prefix. */
  static final int MAX_DIGITS = 18;

  /** In {@code node17-ib0} the last number counts network interfaces, not hosts. */
  private static final List<String> INTERFACES = List.of("-ib", "-eth", "-opa", "-hsn");

  static NodeName of(Level level) {
    String name = encodable(level.name());
    int end = endOfHostNumber(name);
    int start = Math.max(startOfDigits(name, end), end - MAX_DIGITS);
    return new NodeName(
        encodable(level.className()),
        name.substring(0, start),
        name.substring(end),
        end - start,
        start == end ? 0 : Long.parseLong(name, start, end, 10));
  }

  /** The last number before the domain, else the last of all, else the end of the name. */
  private static int endOfHostNumber(String name) {
    int dot = name.indexOf('.');
    boolean isAddress = dot > 0 && startOfDigits(name, dot) == 0;
    int end = dot < 0 || isAddress ? 0 : endOfDigits(name, dot);
    if (end == 0) {
      end = endOfDigits(name, name.length());
    }
    if (end == 0) {
      return name.length();
    }
    int start = startOfDigits(name, end);
    for (String tag : INTERFACES) {
      if (name.startsWith(tag, start - tag.length()) && endOfDigits(name, start) > 0) {
        return endOfDigits(name, start);
      }
    }
    return end;
  }

  private static int endOfDigits(String name, int limit) {
    int end = limit;
    while (end > 0 && !isDigit(name.charAt(end - 1))) {
      end--;
    }
    return end;
  }

  private static int startOfDigits(String name, int end) {
    int start = end;
    while (start > 0 && isDigit(name.charAt(start - 1))) {
      start--;
    }
    return start;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** UTF-8 turns half a surrogate pair into '?'. Doing so now keeps sent and local trees alike. */
  private static String encodable(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return new String(text.getBytes(UTF_8), UTF_8);
      }
    }
    return text;
  }

  boolean isNumbered() {
    return digits > 0;
  }

  /** Counts up, keeping the padding. A name without a number stays as it is. */
  NodeName plus(long steps) {
    if (steps == 0 || !isNumbered()) {
      return this;
    }
    long sum = Math.addExact(number, steps);
    int length = 1;
    for (long rest = sum; rest >= 10; rest /= 10) {
      length++;
    }
    return new NodeName(className, prefix, suffix, Math.max(digits, length), sum);
  }

  /** The steps of counting that lead from this name to the other, or -1 if none do. */
  long stepsTo(NodeName other) {
    long steps = other.number - number;
    return steps >= 0 && plus(steps).compareTo(other) == 0 ? steps : -1;
  }

  Level level() {
    if (!isNumbered()) {
      return new Level(className, prefix);
    }
    String text = Long.toString(number);
    StringBuilder name = new StringBuilder(prefix);
    for (int i = text.length(); i < digits; i++) {
      name.append('0');
    }
    return new Level(className, name.append(text).append(suffix).toString());
  }

  @Override
  public int compareTo(NodeName other) {
    int order = className.compareTo(other.className);
    if (order == 0) {
      order = prefix.compareTo(other.prefix);
    }
    if (order == 0) {
      order = suffix.compareTo(other.suffix);
    }
    if (order == 0) {
      order = Integer.compare(digits, other.digits);
    }
    return order != 0 ? order : Long.compare(number, other.number);
  }
}
