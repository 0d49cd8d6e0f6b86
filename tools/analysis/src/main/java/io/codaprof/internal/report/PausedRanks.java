package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;

/** What a profile lacks because its program called {@code Coda.pause()}. */
public final class PausedRanks {
  /** Ranks can be compared while their times differ by less than this part of the longest. */
  private static final double ALIKE = 0.1;

  private PausedRanks() {}

  static boolean areUneven(Survey survey) {
    DoubleSummaryStatistics paused = new DoubleSummaryStatistics();
    DoubleSummaryStatistics recorded = new DoubleSummaryStatistics();
    for (RankLoad rank : survey.ranks()) {
      double seconds = RegionMarks.number(rank.group().attributes(), Attributes.PAUSED_SECONDS);
      paused.accept(Double.isFinite(seconds) ? seconds : 0);
      recorded.accept(rank.running());
    }
    // A pause from each rank's start to a barrier is uneven, but leaves the same part to all.
    double allowed = ALIKE * recorded.getMax();
    return paused.getMax() - paused.getMin() > allowed
        && recorded.getMax() - recorded.getMin() > allowed;
  }

  public static Optional<String> notice(CubeFile file) {
    DoubleSummaryStatistics seconds =
        file.groups().stream()
            .mapToDouble(group -> RegionMarks.number(group.attributes(), Attributes.PAUSED_SECONDS))
            .filter(Double::isFinite)
            .summaryStatistics();
    if (seconds.getCount() == 0) {
      return Optional.empty();
    }
    String least = NumberText.seconds(seconds.getMin());
    String most = NumberText.seconds(seconds.getMax());
    return Optional.of(
        "Recording was paused on %s for %s, which the profile leaves out."
            .formatted(
                NumberText.count(seconds.getCount(), KeptRanks.isIn(file) ? "kept rank" : "rank"),
                least.equals(most) ? most : least + " to " + most));
  }
}
