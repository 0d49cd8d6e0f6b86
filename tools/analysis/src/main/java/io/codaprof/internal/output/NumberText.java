package io.codaprof.internal.output;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as text, the same in every locale. */
public final class NumberText {
  private static final String UNKNOWN = "-";

  /** Formats like the root locale, but is the only one for which Java loads no locale data. */
  private static final Locale LOCALE = Locale.US;

  private NumberText() {}

  /**
   * A number for people, without a unit: three decimals, or more where those would show nothing.
   */
  public static String real(double value) {
    double size = Math.abs(value);
    String format = size == 0 || size >= 5e-4 ? "%,.3f" : size >= 5e-7 ? "%.6f" : "%.0e";
    return Double.isFinite(value) ? String.format(LOCALE, format, value + 0.0) : UNKNOWN;
  }

  public static String seconds(double value) {
    return real(value) + " s";
  }

  public static String count(double value) {
    return Double.isFinite(value) ? String.format(LOCALE, "%,.0f", value + 0.0) : UNKNOWN;
  }

  /** A count with its noun, as in "1 rank" and "4 ranks". */
  public static String count(long count, String noun) {
    return count((double) count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** 0.25 becomes "25.0%". */
  public static String percent(double share) {
    return Double.isFinite(share) ? String.format(LOCALE, "%.1f%%", 100 * share) : UNKNOWN;
  }

  /** The value rounded to three significant digits, without trailing zeros. */
  public static String threeDigits(double value) {
    return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  /** A number with two decimals. */
  public static String ratio(double value) {
    return Double.isFinite(value) ? String.format(LOCALE, "%,.2f", value) : UNKNOWN;
  }

  /** A number for programs: every digit and no exponent, or empty if the value is not finite. */
  public static String exact(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : "";
  }
}
