package io.codaprof.internal.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A table that compares this checkout with another, by runs that take turns. */
record SideBySide(Checkout ours, Checkout theirs, int rounds) {
  /** One run in a checkout. A smaller result is better. */
  interface Trial {
    double run(Checkout checkout) throws Exception;
  }

  void printHeader() {
    System.out.printf("Median (least to most) of %d runs each.%n%n", rounds);
    System.out.printf("| Case | This checkout | %s | Ratio |%n|---|---|---|---|%n", theirs.root());
  }

  void printRow(String label, String unit, Trial trial) throws Exception {
    List<Double> here = new ArrayList<>();
    List<Double> there = new ArrayList<>();
    // Each goes first in every other round, so that a drift of the machine touches both alike.
    for (int round = 0; round < rounds; round++) {
      if (round % 2 == 0) {
        here.add(trial.run(ours));
        there.add(trial.run(theirs));
      } else {
        there.add(trial.run(theirs));
        here.add(trial.run(ours));
      }
    }
    System.out.printf(
        "| %s | %s | %s | %.2f |%n",
        label,
        describe(here, unit),
        describe(there, unit),
        Statistics.median(here) / Statistics.median(there));
  }

  private static String describe(List<Double> samples, String unit) {
    return "%.3g %s (%.3g to %.3g)"
        .formatted(
            Statistics.median(samples), unit, Collections.min(samples), Collections.max(samples));
  }
}
