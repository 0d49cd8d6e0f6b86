package io.codaprof.internal.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a rank did in equal parts of the run. All ranks of a run have the same parts.
 *
 * @param seconds the length of all parts together
 * @param bins in the order of time, at most {@link #MOST_BINS}
 */
public record RunCourse(double seconds, List<Bin> bins) {
  /** The attribute of a process that holds {@link #encode}. */
  public static final String ATTRIBUTE = "Coda::course";

  public static final int MOST_BINS = 64;

  private static final String VERSION = "1";
  private static final int SHARES = 4;
  private static final int STEPS = 32;
  private static final int RADIX = STEPS + 1;

  /** Shares of one part. What they lack of 1 is time in which the rank was not measured. */
  public record Bin(double work, double waiting, double otherMpi, double collections) {}

  public RunCourse {
    bins = List.copyOf(bins);
  }

  /** The seconds in which the rank was measured. */
  public double measuredSeconds() {
    double shares = 0;
    for (Bin bin : bins) {
      shares += bin.work + bin.waiting + bin.otherMpi + bin.collections;
    }
    return seconds * shares / bins.size();
  }

  /** The version, the seconds, and for each bin four digits that count thirty-seconds. */
  public String encode() {
    StringBuilder text = new StringBuilder(VERSION).append(' ').append((float) seconds).append(' ');
    for (Bin bin : bins) {
      // Rounding the running sum keeps the total.
      double sum = 0;
      int written = 0;
      for (double share : new double[] {bin.work, bin.waiting, bin.otherMpi, bin.collections}) {
        sum += share;
        int steps = (int) Math.min(STEPS, Math.round(sum * STEPS));
        text.append(Character.forDigit(steps - written, RADIX));
        written = steps;
      }
    }
    return text.toString();
  }

  /** Empty if the text is damaged or of a later version. */
  public static Optional<RunCourse> decode(String text) {
    String[] parts = text.split(" ", -1);
    if (parts.length != 3
        || !parts[0].equals(VERSION)
        || !parts[1].matches("\\d{1,9}\\.\\d+(E-?\\d{1,2})?")
        || !parts[2].matches("([0-9a-w]{" + SHARES + "}){1," + MOST_BINS + "}")) {
      return Optional.empty();
    }
    String digits = parts[2];
    List<Bin> bins = new ArrayList<>();
    for (int at = 0; at < digits.length(); at += SHARES) {
      bins.add(
          new Bin(
              share(digits, at),
              share(digits, at + 1),
              share(digits, at + 2),
              share(digits, at + 3)));
    }
    return Optional.of(new RunCourse(Double.parseDouble(parts[1]), bins));
  }

  private static double share(String digits, int at) {
    return Character.digit(digits.charAt(at), RADIX) / (double) STEPS;
  }
}
