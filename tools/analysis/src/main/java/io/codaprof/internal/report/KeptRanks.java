package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProcessRole;
import java.util.List;
import java.util.Optional;

/** What a report says about a file that keeps only some ranks in full. */
public final class KeptRanks {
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
                + " kept one can be named as the slowest rank.")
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
    double all = survey.overRanks(RankLoad::totalTime);
    return all / survey.threads().rankCount();
  }

  public static List<LocationGroup> withRole(CubeFile file, ProcessRole role) {
    return file.groups().stream()
        .filter(group -> Processes.role(group).equals(Optional.of(role)))
        .toList();
  }
}
