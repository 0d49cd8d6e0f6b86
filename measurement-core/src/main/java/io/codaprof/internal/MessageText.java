package io.codaprof.internal;

/** Names and numbers for messages, cheap enough for a JVM that is about to end. */
public final class MessageText {
  private static final String[] UNITS = {"KiB", "MiB", "GiB", "TiB"};

  private MessageText() {}

  /** The text without characters that would steer a terminal. */
  public static String printable(String name) {
    char[] chars = name.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      int type = Character.getType(chars[i]);
      if (type == Character.CONTROL
          || type == Character.LINE_SEPARATOR
          || type == Character.PARAGRAPH_SEPARATOR) {
        chars[i] = '?';
      }
    }
    return new String(chars);
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** The size in the largest binary unit that fits. */
  public static String size(long bytes) {
    if (bytes < 1024) {
      return count(bytes, "byte");
    }
    double scaled = bytes / 1024.0;
    int unit = 0;
    for (; scaled >= 1024 && unit < UNITS.length - 1; unit++) {
      scaled /= 1024;
    }
    return fixed(scaled, 1) + " " + UNITS[unit];
  }

  /** Stands in for String.format, which takes long to load. */
  public static String fixed(double value, int decimals) {
    String digits = Long.toString(Math.round(Math.abs(value) * Math.pow(10, decimals)));
    StringBuilder text = new StringBuilder("0".repeat(Math.max(0, decimals + 1 - digits.length())));
    text.append(digits).insert(text.length() - decimals, '.');
    return text.insert(0, value < 0 ? "-" : "").toString();
  }
}
