package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProcessRole;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a report says about a file that keeps only some ranks in full. */
public final class KeptRanks {
  /** The part of a rank's mean time from which an outlier is more than noise. */
  private static final double NOTABLE = 0.05;

  private KeptRanks() {}

  public static boolean isIn(CubeFile file) {
    return file.groups().stream().anyMatch(group -> Processes.role(group).isPresent());
  }

  public static Optional<String> notice(CubeFile file) {
    List<LocationGroup> sums = withRole(file, ProcessRole.AGGREGATED);
    if (sums.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        ("Kept in full: %s, with %s and %s. Summed: %s in %s. Means cover all ranks, but only a"
                + " kept one can be named as the slowest.")
            .formatted(
                NumberText.count(new Threads(file).ranks().size() - sums.size(), "rank"),
                NumberText.count(
                    withRole(file, ProcessRole.REPRESENTATIVE).size(), "representative"),
                NumberText.count(withRole(file, ProcessRole.OUTLIER).size(), "outlier"),
                NumberText.count(sums.stream().mapToLong(Processes::held).sum(), "rank"),
                NumberText.count(sums.size(), "cluster")));
  }

  /** The seconds by which a rank lies from usual behaviour, or NaN. */
  public static double distance(LocationGroup group) {
    return RegionMarks.number(group.attributes(), Attributes.DISTANCE);
  }

  /** The mean rank's time over all its threads, with which a distance compares. */
  public static double meanRankTime(Survey survey) {
    double all =
        survey.overRanks(rank -> rank.split().values().stream().mapToDouble(time -> time).sum());
    return all / survey.threads().rankCount();
  }

  /** Selection always marks some outliers, so this says whether they matter. */
  static Optional<Finding> outliers(Survey survey) {
    List<LocationGroup> outliers =
        withRole(survey.file(), ProcessRole.OUTLIER).stream()
            .filter(group -> Double.isFinite(distance(group)))
            .sorted(Comparator.comparingDouble(KeptRanks::distance).reversed())
            .toList();
    double usual = meanRankTime(survey);
    if (outliers.isEmpty() || !(usual > 0)) {
      return Optional.empty();
    }
    LocationGroup farthest = outliers.get(0);
    String how =
        "rank %d lies %s from usual behaviour, which is %s of a rank's mean time."
            .formatted(
                farthest.rank(),
                NumberText.seconds(distance(farthest)),
                NumberText.percent(distance(farthest) / usual));
    long notable = outliers.stream().filter(group -> distance(group) >= NOTABLE * usual).count();
    if (notable == 0) {
      String text = "The outliers are only the ends of the noise. As the farthest, " + how;
      return Optional.of(new Finding(Finding.Kind.CAVEAT, text));
    }
    String more =
        notable == 1
            ? ""
            : " %s lie at %s or more."
                .formatted(NumberText.count(notable, "rank"), NumberText.percent(NOTABLE));
    return Optional.of(
        new Finding(
            Finding.Kind.OUTLIER,
            "Outlier: " + how + more,
            Optional.empty(),
            farthest.locations()));
  }

  private static List<LocationGroup> withRole(CubeFile file, ProcessRole role) {
    return file.groups().stream()
        .filter(group -> Processes.role(group).equals(Optional.of(role)))
        .toList();
  }
}
