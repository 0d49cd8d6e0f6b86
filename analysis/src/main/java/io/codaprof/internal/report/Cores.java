package io.codaprof.internal.report;

import io.codaprof.internal.profile.Attributes;
import java.util.DoubleSummaryStatistics;

/**
 * Busy against available cores. What the file cannot tell is NaN.
 *
 * @param shared whether all ranks run in one JVM and are counted together; else these are means
 */
public record Cores(double busy, double available, boolean shared) {
  public static Cores of(Survey survey) {
    boolean shared = "multicore".equals(survey.file().attributes().get(Attributes.DEVICE));
    DoubleSummaryStatistics busy =
        survey.ranks().stream().mapToDouble(RankLoad::busyCores).summaryStatistics();
    double available =
        survey.ranks().stream().mapToDouble(RankLoad::availableCores).average().orElse(Double.NaN);
    return new Cores(shared ? busy.getSum() : busy.getAverage(), available, shared);
  }

  public boolean areFull() {
    return busy > 0.9 * available;
  }

  /** Time is wall-clock time, so a thread that waits for a core counts as busy. */
  public boolean areTooFew() {
    return busy > 1.05 * available;
  }
}
