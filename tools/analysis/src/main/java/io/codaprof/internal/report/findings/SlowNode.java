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
import java.util.Collection;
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
    if (search.major.isEmpty() || survey.threads().rankCount() < 2 || survey.mayHideWaiting()) {
      return Optional.empty();
    }
    List<LocationGroup> single =
        survey.threads().ranks().stream().filter(rank -> !Processes.isSum(rank)).toList();
    Map<SystemNode, List<LocationGroup>> nodes =
        single.stream()
            .collect(
                Collectors.groupingBy(
                    LocationGroup::node, LinkedHashMap::new, Collectors.toList()));
    boolean ofNodes = nodes.size() > 1;
    List<LocationGroup> slowest =
        search.slowest(ofNodes ? nodes.values() : single.stream().map(List::of).toList());
    // One region on one rank is plain imbalance.
    boolean enough = search.major.size() > 1 || slowest.size() > 1;
    return enough && survey.threads().rankCount() > slowest.size()
        ? search.judge(slowest, ofNodes)
        : Optional.empty();
  }

  /** The ranks with most work each. */
  private List<LocationGroup> slowest(Collection<List<LocationGroup>> candidates) {
    List<LocationGroup> slowest = List.of();
    double most = Double.NEGATIVE_INFINITY;
    for (List<LocationGroup> ranks : candidates) {
      double each = work(locationsOf(ranks)) / ranks.size();
      if (each > most) {
        slowest = ranks;
        most = each;
      }
    }
    return slowest;
  }

  private Optional<Finding> judge(List<LocationGroup> ranks, boolean ofNodes) throws IOException {
    List<Location> here = locationsOf(ranks);
    List<Location> all = survey.file().locations();
    double others = survey.threads().rankCount() - (double) ranks.size();
    double scale = others / ranks.size();
    double allWork = work(all);
    double factor = ratio(work(here), allWork, scale);
    double cpuHere = 0;
    double cpuAll = 0;
    List<CallPath> paths = new ArrayList<>();
    for (RegionWork region : major) {
      double own = ratio(region.on(here), region.total(), scale);
      if (!(own >= SLOWER && Math.max(own / factor, factor / own) < SLOWER)
          || hasMoreVisits(region, here, scale)) {
        return Optional.empty();
      }
      double[] cpu = survey.estimates().row(Inferred.CPU_TIME, region.region().paths());
      cpuHere += RegionWork.sum(cpu, here);
      cpuAll += RegionWork.sum(cpu, all);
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
    double ahead = allWork * survey.largestThreadShare(paths) * (1 - 1 / factor);
    double gain = ofNodes ? ahead : ahead * others / (others + 1);
    String saving = NumberText.seconds(gain);
    Wording text =
        ofNodes
            ? Wording.of(
                    "Slow node: %s, with %s, takes %s"
                        .formatted(ranks.get(0).node().name(), who, evidence))
                .withFacts(lacksCores ? "Its threads wait for cores." : "")
                .withRemedy(
                    "Unless %s, another node would save about %s."
                        .formatted(
                            lacksCores ? "this job overfills it" : "it has more data", saving))
            : Wording.of(
                    "Slow rank: %s takes %s It has more data, or a slower core."
                        .formatted(who, evidence))
                .withRemedy("Giving it less would save about %s.".formatted(saving));
    return Optional.of(
        new Finding(
            ofNodes ? Finding.Kind.SLOW_NODE : Finding.Kind.SLOW_RANK,
            text,
            Optional.of(major.get(0).path()),
            here,
            ahead * others,
            gain));
  }

  private boolean hasMoreVisits(RegionWork region, List<Location> here, double scale)
      throws IOException {
    double[] visits = region.visits().orElse(null);
    return visits != null
        && ratio(
                RegionWork.sum(visits, here),
                RegionWork.sum(visits, survey.file().locations()),
                scale)
            > SAME_VISITS;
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
