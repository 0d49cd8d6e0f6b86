package io.codaprof.internal.predict.machine;

import io.codaprof.internal.settings.TypedAmount;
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

  private static final Pattern DATA = Pattern.compile("(?i)([kmgt]i?|)(b|bits?|bytes?)");
  private static final Pattern PER_SECOND = Pattern.compile("(?i)(.+?) *(?:/ *s(?:ec)?|ps)");

  final String expected;

  Quantity(String expected) {
    this.expected = expected;
  }

  /** The value in seconds and bytes, or NaN for what is no such quantity. */
  double parse(Object typed) {
    // Also turns the micro sign into a mu, and any space into a plain one.
    String text = Normalizer.normalize(typed.toString(), Normalizer.Form.NFKC).strip();
    double value = valueOf(TypedAmount.of(text));
    boolean isDivisor = this == RATE || this == FACTOR;
    return Double.isFinite(value) && (value > 0 || !isDivisor) ? value : Double.NaN;
  }

  private double valueOf(TypedAmount amount) {
    String unit = amount.unit();
    return switch (this) {
      case TIME -> amount.seconds(1);
      // Kb and Mb are how bits are written.
      case SIZE -> unit.matches("[KMGT]i?b") ? Double.NaN : amount.bytes(1000);
      case RATE -> amount.number() * (unit.isEmpty() ? 1 : bytesPerSecond(unit));
      case FACTOR -> unit.matches("[x×]?") ? amount.number() : Double.NaN;
    };
  }

  private static double bytesPerSecond(String unit) {
    Matcher rate = PER_SECOND.matcher(unit);
    String data = rate.matches() ? rate.group(1) : "";
    Matcher parts = DATA.matcher(data);
    if (!parts.matches()) {
      return Double.NaN;
    }
    String base = parts.group(2);
    if (base.equals("b") && data.equals(data.toLowerCase(Locale.ROOT))) {
      return Double.NaN; // Whoever types "gb/s" may mean bits or bytes.
    }
    boolean bits = base.equals("b") || base.toLowerCase(Locale.ROOT).startsWith("bit");
    return new TypedAmount(bits ? 1.0 / Byte.SIZE : 1, parts.group(1) + "B").bytes(1000);
  }
}
