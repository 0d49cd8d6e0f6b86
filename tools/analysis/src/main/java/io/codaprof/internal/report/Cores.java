package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import java.io.IOException;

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
  /** From this part of their work spent waiting for a core, threads had too few. */
  private static final double TOO_FEW = 0.25;

  private static final double TOO_FEW_SECONDS = 0.5;

  static Cores of(Survey survey) {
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

  /**
   * By the samples, the part of the work that was spent waiting for a core; 0 if that is little.
   */
  public static double lacking(Survey survey) throws IOException {
    Totals runnable = survey.estimates().of(Inferred.RUNNABLE_TIME);
    double seconds = 0;
    for (CallPath path : survey.scope().paths()) {
      seconds += survey.work().own(path) > 0 ? runnable.own(path) : 0;
    }
    double work = survey.work().whole();
    return seconds >= Math.max(TOO_FEW_SECONDS, TOO_FEW * work) ? Math.min(1, seconds / work) : 0;
  }

  public boolean areFull() {
    return !upperBound && wanted > 0.9 * available;
  }

  /** Time is wall-clock time, so a thread that waits for a core seems to compute. */
  public boolean areTooFew() {
    return !upperBound && wanted > 1.05 * available;
  }
}
