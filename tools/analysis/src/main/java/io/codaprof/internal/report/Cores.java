package io.codaprof.internal.report;

import io.codaprof.internal.profile.Attributes;

/**
 * Busy against available cores. What the file cannot tell is NaN.
 *
 * @param wanted the threads that computed or waited for a core to do so
 * @param busy those that had one
 * @param shared whether all ranks run in one JVM and are counted together; else these are means
 * @param upperBound whether waiting may be among what counts as busy
 */
public record Cores(
    double wanted, double busy, double available, boolean shared, boolean upperBound) {
  public static Cores of(Survey survey) {
    boolean shared = "multicore".equals(survey.file().attributes().get(Attributes.DEVICE));
    double divisor = shared ? 1 : survey.threads().rankCount();
    double busy = survey.overRanks(RankLoad::busyCores) / divisor;
    // A sum of ranks does not record its processors.
    double available =
        survey.ranks().stream()
            .mapToDouble(RankLoad::availableCores)
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN);
    return new Cores(
        survey.overRanks(RankLoad::wantedCores) / divisor,
        busy > available ? available : busy,
        available,
        shared,
        survey.mayHideWaiting());
  }

  public boolean areFull() {
    return !upperBound && wanted > 0.9 * available;
  }

  /** Time is wall-clock time, so a thread that waits for a core seems to compute. */
  public boolean areTooFew() {
    return !upperBound && wanted > 1.05 * available;
  }
}
