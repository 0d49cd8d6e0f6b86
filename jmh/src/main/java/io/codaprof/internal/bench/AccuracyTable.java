package io.codaprof.internal.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Predictions against measurements, one for each program. A failure counts as the worst miss. */
final class AccuracyTable {
  private static final double TARGET_ERROR = 0.15;

  private final String title;
  private final boolean hasIntervals;
  private final List<String> rows = new ArrayList<>();
  private final List<Double> errors = new ArrayList<>();
  private int inside;

  AccuracyTable(String title, boolean hasIntervals) {
    this.title = title;
    this.hasIntervals = hasIntervals;
  }

  /** The bounds are NaN if the prediction has no interval. The truth is the median run. */
  void add(String program, String step, double value, double low, double high, List<Double> runs) {
    double truth = Statistics.median(runs);
    boolean holds = low <= truth && truth <= high;
    inside += holds ? 1 : 0;
    errors.add(Math.abs(value / truth - 1));
    String interval =
        Double.isNaN(low) ? "none" : range(low, high) + (holds ? ", inside" : ", outside");
    rows.add(
        String.format(
            Locale.ROOT,
            "| %s | %s | %.2f s | %s | %.2f s | %s | %+.1f%% |",
            program,
            step,
            value,
            interval,
            truth,
            range(Collections.min(runs), Collections.max(runs)),
            100 * (value / truth - 1)));
  }

  void addFailure(String program) {
    errors.add(Double.MAX_VALUE);
    rows.add("| " + program + " | failed | | | | | |");
  }

  void print() {
    System.out.println("\n### " + title + "\n");
    System.out.println(
        "| Program | From → to | Predicted | 90% interval | Measured | Range | Error |");
    System.out.println("|---|---|---|---|---|---|---|");
    rows.forEach(System.out::println);
    double median = Statistics.median(errors);
    System.out.printf(
        Locale.ROOT,
        "%nMedian error %.3g%%; target 15%%: %s.%n",
        100 * median,
        verdict(median <= TARGET_ERROR));
    if (hasIntervals) {
      System.out.printf(
          "The interval holds the truth for %d of %d; target five of six: %s.%n",
          inside, rows.size(), verdict(6 * inside >= 5 * rows.size()));
    }
  }

  private static String range(double low, double high) {
    return String.format(Locale.ROOT, "%.2f–%.2f s", low, high);
  }

  private static String verdict(boolean met) {
    return met ? "met" : "missed";
  }
}
