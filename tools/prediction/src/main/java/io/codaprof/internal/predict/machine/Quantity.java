package io.codaprof.internal.predict.machine;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kind of number, with the units that people write after it. */
enum Quantity {
  TIME("a time such as \"2 us\" or \"0.5 ms\", or a number of seconds"),
  SIZE("a size such as \"128 KiB\" or \"1 MB\", or a number of bytes"),
  RATE("a rate above 0 such as \"12.5 GB/s\" or \"100 Gbit/s\", or bytes per second"),
  FACTOR("a factor above 0 such as 2 or 0.5");

  private static final Pattern NUMBER =
      Pattern.compile("\\+?((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?) *(.*)");
  private static final Pattern SECONDS =
      Pattern.compile("(|m|milli|u|μ|micro|n|nano)(?:s|secs?|seconds?)");
  private static final Pattern DATA = Pattern.compile("(?i)(?:([kmgt])(i)?)?(b|bits?|bytes?)");
  private static final Pattern PER_SECOND = Pattern.compile("(?i)(.+?) *(?:/ *s(?:ec)?|ps)");

  final String expected;

  Quantity(String expected) {
    this.expected = expected;
  }

  /** The value in seconds and bytes, or NaN for what is no such quantity. */
  double parse(Object typed) {
    // Also turns the micro sign into a mu, and any space into a plain one.
    String text = Normalizer.normalize(typed.toString(), Normalizer.Form.NFKC).strip();
    Matcher parts = NUMBER.matcher(text);
    if (!parts.matches()) {
      return Double.NaN;
    }
    String unit = parts.group(2);
    double value = Double.parseDouble(parts.group(1)) * (unit.isEmpty() ? 1 : scale(unit));
    boolean isDivisor = this == RATE || this == FACTOR;
    return Double.isFinite(value) && (value > 0 || !isDivisor) ? value : Double.NaN;
  }

  private double scale(String unit) {
    return switch (this) {
      case TIME -> seconds(unit.toLowerCase(Locale.ROOT));
      case SIZE -> bytes(unit, Double.NaN);
      case RATE -> {
        Matcher rate = PER_SECOND.matcher(unit);
        yield rate.matches() ? bytes(rate.group(1), 1.0 / Byte.SIZE) : Double.NaN;
      }
      case FACTOR -> unit.equals("x") || unit.equals("×") ? 1 : Double.NaN;
    };
  }

  private static double seconds(String unit) {
    Matcher parts = SECONDS.matcher(unit);
    if (!parts.matches()) {
      return Double.NaN;
    }
    return switch (parts.group(1)) {
      case "" -> 1;
      case "m", "milli" -> 1e-3;
      case "n", "nano" -> 1e-9;
      default -> 1e-6;
    };
  }

  private static double bytes(String unit, double perBit) {
    Matcher parts = DATA.matcher(unit);
    if (!parts.matches()) {
      return Double.NaN;
    }
    String prefix = parts.group(1);
    String base = parts.group(3);
    if (base.equals("b") && unit.equals(unit.toLowerCase(Locale.ROOT))) {
      return Double.NaN; // Whoever types "gb/s" may mean bits or bytes.
    }
    int power = prefix == null ? 0 : 1 + "kmgt".indexOf(prefix.toLowerCase(Locale.ROOT));
    boolean bits = base.equals("b") || base.toLowerCase(Locale.ROOT).startsWith("bit");
    return Math.pow(parts.group(2) == null ? 1000 : 1024, power) * (bits ? perBit : 1);
  }
}
