package io.codaprof.internal.report.findings;

import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.ProcessRole;
import io.codaprof.internal.report.KeptRanks;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.Survey;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A selection of ranks always marks some as outliers, so this says whether they matter. */
final class OutlierRanks {
  /** The part of a rank's mean time from which an outlier is more than noise. */
  private static final double NOTABLE = 0.05;

  private OutlierRanks() {}

  static Optional<Finding> in(Survey survey, Gains gains) {
    List<LocationGroup> outliers =
        KeptRanks.withRole(survey.file(), ProcessRole.OUTLIER).stream()
            .filter(group -> Double.isFinite(KeptRanks.distance(group)))
            .sorted(Comparator.comparingDouble(KeptRanks::distance).reversed())
            .toList();
    double usual = outliers.isEmpty() ? 0 : KeptRanks.meanRankTime(survey);
    if (!(usual > 0)) {
      return Optional.empty();
    }
    LocationGroup farthest = outliers.get(0);
    String how =
        "rank %d lies %s from usual behaviour, which is %s of a rank's mean time."
            .formatted(
                farthest.rank(),
                NumberText.seconds(KeptRanks.distance(farthest)),
                NumberText.percent(KeptRanks.distance(farthest) / usual));
    long notable =
        outliers.stream().filter(group -> KeptRanks.distance(group) >= NOTABLE * usual).count();
    if (notable == 0) {
      String text = "The outliers are only the ends of the noise. As the farthest, " + how;
      return Optional.of(Finding.caveat(text));
    }
    String more =
        notable == 1
            ? ""
            : " %s lie at %s or more."
                .formatted(NumberText.count(notable, "rank"), NumberText.percent(NOTABLE));
    return Optional.of(
        new Finding(
            Finding.Kind.OUTLIER,
            Wording.of("Outlier: " + how + more),
            Optional.empty(),
            farthest.locations(),
            KeptRanks.distance(farthest),
            gain(survey, gains, farthest, usual)));
  }

  /** A distance covers all threads, and counts time that moved to another call path twice. */
  private static double gain(Survey survey, Gains gains, LocationGroup outlier, double usual) {
    double own = 0;
    for (RankLoad rank : survey.ranks()) {
      if (rank.group().equals(outlier)) {
        own = rank.totalTime();
      }
    }
    return gains.ofShare(KeptRanks.distance(outlier) / (own + usual));
  }
}
