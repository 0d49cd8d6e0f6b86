package io.codaprof.internal.report;

import io.codaprof.internal.profile.Attributes;

/**
 * Busy against available cores. What the file cannot tell is NaN.
 *
 * @param shared whether all ranks run in one JVM and are counted together; else these are means
 * @param upperBound whether waiting may be among what counts as busy
 */
public record Cores(double busy, double available, boolean shared, boolean upperBound) {
  public static Cores of(Survey survey) {
    boolean shared = "multicore".equals(survey.file().attributes().get(Attributes.DEVICE));
    double busy = survey.overRanks(RankLoad::busyCores);
    // A sum of ranks does not record its processors.
    double available =
        survey.ranks().stream()
            .mapToDouble(RankLoad::availableCores)
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN);
    return new Cores(
        shared ? busy : busy / survey.threads().rankCount(),
        available,
        shared,
        survey.mayHideWaiting());
  }

  public boolean areFull() {
    return !upperBound && busy > 0.9 * available;
  }

  /** Time is wall-clock time, so a thread that waits for a core counts as busy. */
  public boolean areTooFew() {
    return !upperBound && busy > 1.05 * available;
  }
}
