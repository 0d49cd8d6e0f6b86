package io.codaprof.internal.settings;

import java.util.Locale;

/**
 * A number and the unit behind it, as people type them. It uses no regular expression, since every
 * rank parses its settings cold.
 *
 * @param number NaN if the text begins with none
 */
public record TypedAmount(double number, String unit) {
  /** A comma is a decimal one, unless three digits follow it: 1,500 may as well mean 1500. */
  public static TypedAmount of(String typed) {
    String text = typed.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
    int end = afterDigits(text, text.startsWith("+") ? 1 : 0);
    int decimals = afterDigits(text, end + 1) - end - 1;
    if (text.startsWith(".", end) || (text.startsWith(",", end) && decimals > 0 && decimals != 3)) {
      end += 1 + decimals;
    }
    if (text.regionMatches(true, end, "e", 0, 1)) {
      int exponent = end + (text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? 2 : 1);
      end = afterDigits(text, exponent) > exponent ? afterDigits(text, exponent) : end;
    }
    try {
      double number = Double.parseDouble(text.substring(0, end).replace(',', '.'));
      return new TypedAmount(
          Double.isFinite(number) ? number : Double.NaN, text.substring(end).strip());
    } catch (NumberFormatException none) {
      return new TypedAmount(Double.NaN, text);
    }
  }

  /**
   * A time such as {@code 90s} or {@code 1h 30min} in seconds, or NaN.
   *
   * @param plain the seconds that a number without a unit counts
   */
  public double seconds(double plain) {
    if (unit.isEmpty()) {
      return number * plain;
    }
    int end = 0;
    while (end < unit.length() && Character.isLetter(unit.charAt(end))) {
      end++;
    }
    double first = number * secondsIn(unit.substring(0, end).toLowerCase(Locale.ROOT));
    return end == unit.length() || Double.isNaN(first)
        ? first
        : first + of(unit.substring(end)).seconds(Double.NaN);
  }

  /**
   * A size in bytes, or NaN. {@code MiB} and a bare {@code M}, as in the JVM's flags, are binary.
   *
   * @param kilobyte the bytes in a {@code kB}, of which {@code MB} and so on are powers
   */
  public double bytes(int kilobyte) {
    String lower = unit.toLowerCase(Locale.ROOT);
    int power = lower.isEmpty() ? 0 : 1 + "kmgt".indexOf(lower.charAt(0));
    return switch (lower.substring(power > 0 ? 1 : 0)) {
      case "b", "byte", "bytes" -> number * Math.pow(kilobyte, power);
      case "" -> number * Math.pow(1024, power);
      case "i", "ib", "ibyte", "ibytes" -> power > 0 ? number * Math.pow(1024, power) : Double.NaN;
      default -> Double.NaN;
    };
  }

  private static double secondsIn(String unit) {
    return switch (unit) {
      case "d", "day", "days" -> 86_400;
      case "h", "hr", "hrs", "hour", "hours" -> 3600;
      case "m", "min", "mins", "minute", "minutes" -> 60;
      default -> {
        for (String second : new String[] {"seconds", "second", "secs", "sec", "s"}) {
          if (unit.endsWith(second)) {
            yield fraction(unit.substring(0, unit.length() - second.length()));
          }
        }
        yield Double.NaN;
      }
    };
  }

  private static double fraction(String prefix) {
    return switch (prefix) {
      case "" -> 1;
      case "m", "milli" -> 1e-3;
      case "u", "µ", "μ", "micro" -> 1e-6; // The micro sign, and the Greek letter.
      case "n", "nano" -> 1e-9;
      default -> Double.NaN;
    };
  }

  private static int afterDigits(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
