package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.SystemNode;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.RegionWork;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.snapshot.RankList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A node that is slower by about the same factor in everything that it does. In a job on one node,
 * the same for a rank.
 */
final class SlowNode {
  private static final double SLOWER = 1.25;

  /** A region has a say from this part of the work. */
  private static final double MAJOR = 0.05;

  private static final double SAME_VISITS = 1.1;

  private final Survey survey;
  private final List<RegionWork> major;

  private SlowNode(Survey survey, List<RegionWork> regions) {
    this.survey = survey;
    major = regions.stream().filter(it -> it.total() >= MAJOR * survey.work().whole()).toList();
  }

  static Optional<Finding> in(Survey survey, List<RegionWork> regions) throws IOException {
    SlowNode search = new SlowNode(survey, regions);
    List<LocationGroup> single =
        survey.threads().ranks().stream().filter(rank -> !Processes.isSum(rank)).toList();
    Map<SystemNode, List<LocationGroup>> nodes =
        single.stream()
            .collect(
                Collectors.groupingBy(
                    LocationGroup::node, LinkedHashMap::new, Collectors.toList()));
    boolean ofNodes = nodes.size() > 1;
    List<LocationGroup> slowest =
        (ofNodes ? nodes.values().stream() : single.stream().map(List::of))
            .max(
                Comparator.comparingDouble(ranks -> search.work(locationsOf(ranks)) / ranks.size()))
            .orElse(List.of());
    // One region on one rank is plain imbalance.
    boolean enough = search.major.size() > 1 || (!search.major.isEmpty() && slowest.size() > 1);
    return enough && survey.threads().rankCount() > slowest.size() && !survey.mayHideWaiting()
        ? search.judge(slowest, ofNodes)
        : Optional.empty();
  }

  private Optional<Finding> judge(List<LocationGroup> ranks, boolean ofNodes) throws IOException {
    List<Location> here = locationsOf(ranks);
    List<Location> all = survey.file().locations();
    double others = survey.threads().rankCount() - (double) ranks.size();
    double scale = others / ranks.size();
    double factor = ratio(work(here), work(all), scale);
    double cpuHere = 0;
    double cpuAll = 0;
    List<CallPath> paths = new ArrayList<>();
    for (RegionWork region : major) {
      double own = ratio(region.on(here), region.total(), scale);
      if (!(own >= SLOWER && Math.max(own / factor, factor / own) < SLOWER)
          || ratio(region.visitsOn(here), region.visitsOn(all), scale) > SAME_VISITS) {
        return Optional.empty();
      }
      cpuHere += region.estimateOn(Inferred.CPU_TIME, here);
      cpuAll += region.estimateOn(Inferred.CPU_TIME, all);
      paths.addAll(region.region().paths());
    }
    boolean lacksCores = ratio(cpuHere, cpuAll, scale) < Math.sqrt(factor);
    if (lacksCores && !ofNodes) {
      return Optional.empty();
    }
    String evidence =
        "%s times as long as the other ranks in %s, with no more visits."
            .formatted(
                NumberText.ratio(factor),
                major.size() == 1
                    ? Blame.place(major.get(0).path())
                    : "each of the %d costliest regions, such as %s"
                        .formatted(major.size(), major.get(0).region().name()));
    String who = RankList.phrase(ranks.stream().mapToInt(LocationGroup::rank).sorted().toArray());
    // Different threads may run the regions at the same time.
    double ahead = work(all) * survey.largestThreadShare(paths) * (1 - 1 / factor);
    double gain = ofNodes ? ahead : ahead * others / (others + 1);
    String text =
        ofNodes
            ? "Slow node: %s, with %s, takes %s %s, another node would save about %s."
                .formatted(
                    ranks.get(0).node().name(),
                    who,
                    evidence,
                    lacksCores
                        ? "Its threads wait for cores. Unless this job overfills it"
                        : "Unless it has more data",
                    NumberText.seconds(gain))
            : "Slow rank: %s takes %s It has more data, or a slower core. Giving it less would save about %s."
                .formatted(who, evidence, NumberText.seconds(gain));
    return Optional.of(
        new Finding(
            ofNodes ? Finding.Kind.SLOW_NODE : Finding.Kind.SLOW_RANK,
            text,
            Optional.of(major.get(0).path()),
            here,
            ahead * others,
            gain));
  }

  /** The mean rank of a part against the mean rank of the rest. */
  private static double ratio(double part, double whole, double scale) {
    return part / (whole - part) * scale;
  }

  private double work(List<Location> locations) {
    return major.stream().mapToDouble(region -> region.on(locations)).sum();
  }

  private static List<Location> locationsOf(List<LocationGroup> ranks) {
    return ranks.stream().flatMap(rank -> rank.locations().stream()).toList();
  }
}
