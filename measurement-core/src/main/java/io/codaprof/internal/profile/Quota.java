package io.codaprof.internal.profile;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** A number of things, as a count or as a percentage of all. */
public record Quota(BigDecimal amount, boolean percent) {
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
  private static final int LONGEST = 9;

  public static final Quota ALL = new Quota(HUNDRED, true);

  /** Reads {@code 12}, {@code 2.5%} or {@code all}. Zero is valid; more than 100% is not. */
  public static Optional<Quota> parse(String text) {
    String word = text.strip();
    if (word.equalsIgnoreCase("all")) {
      return Optional.of(ALL);
    }
    boolean percent = word.endsWith("%");
    String number = percent ? word.substring(0, word.length() - 1).strip() : word;
    if (number.length() > LONGEST || !isNumber(number, percent)) {
      return Optional.empty();
    }
    BigDecimal amount = new BigDecimal(number).stripTrailingZeros();
    return percent && amount.compareTo(HUNDRED) > 0
        ? Optional.empty()
        : Optional.of(new Quota(amount, percent));
  }

  /** No regular expression, which takes milliseconds in a cold JVM. */
  private static boolean isNumber(String text, boolean withFraction) {
    int point = withFraction ? text.indexOf('.') : -1;
    for (int i = 0; i < text.length(); i++) {
      if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
        return false;
      }
    }
    return point < text.length() - 1;
  }

  /** How many of so many. A percentage is rounded up. */
  public int of(int all) {
    BigDecimal count = percent ? amount.multiply(BigDecimal.valueOf(all)).movePointLeft(2) : amount;
    return Math.min(all, count.setScale(0, RoundingMode.CEILING).intValueExact());
  }

  public boolean isAll() {
    return percent && amount.compareTo(HUNDRED) == 0;
  }

  public boolean isNone() {
    return amount.signum() == 0;
  }

  /** The same for all spellings of one quota. */
  public String text() {
    return amount.toPlainString().concat(percent ? "%" : "");
  }
}
