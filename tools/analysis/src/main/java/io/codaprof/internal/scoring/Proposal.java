package io.codaprof.internal.scoring;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.InferredTime;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.RegionMarks;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The regions that are not worth measuring, and what a run without them would save. */
public final class Proposal {
  /**
   * What makes a region hot and short.
   *
   * @param maxSeconds the longest mean visit, with callees
   * @param visitCost the seconds that measuring one visit costs
   */
  public record Criteria(long minVisits, double maxSeconds, double visitCost) {}

  /** The longest mean at which the agent throttles. Above it, other ranks saw long visits. */
  private static final double LONGEST_THROTTLED = 64e-6;

  /** A method is heavy if so much of all time, or so many seconds, are inferred in it. */
  private static final double HEAVY_SHARE = 0.02;

  private static final double HEAVY_SECONDS = 1;

  // Typical sizes of the definitions in anchor.xml.
  private static final int CALL_PATH_BYTES = 50;
  private static final int REGION_BYTES = 350;

  final CubeFile file;
  final Criteria criteria;
  final double totalVisits;
  final boolean allVisitsCounted;
  final double totalSeconds;
  final long fileBytes;

  /** The regions to exclude, the most visited first. */
  final List<RegionScore> excluded;

  /**
   * The regions that are hot and short, but kept because their time would vanish from the profile.
   */
  final List<RegionScore> keptAtTop;

  /** The regions whose measured visits are short, but in which sampling found much time. */
  final List<RegionScore> keptAsHeavy;

  final int savedCallPaths;

  public Proposal(CubeFile file, Criteria criteria, Progress progress) throws IOException {
    this.file = file;
    this.criteria = criteria;
    Metric timeMetric = PathSums.summable(file, "time");
    Metric visitsMetric = PathSums.summable(file, "visits");
    double[] time = PathSums.exclusive(file, timeMetric, file.locations(), progress);
    double[] visits = PathSums.exclusive(file, visitsMetric, file.locations(), progress);
    totalVisits = Arrays.stream(visits).sum();
    allVisitsCounted =
        file.callPaths().stream().map(CallPath::region).noneMatch(RegionMarks::hasInexactVisits);
    totalSeconds = Arrays.stream(time).sum();
    fileBytes = Files.size(file.path());
    List<RegionScore> costly =
        RegionScore.of(file, time, visits, criteria.visitCost()).values().stream()
            .filter(score -> score.filterable && isHotAndShort(score))
            .sorted(
                Comparator.comparingDouble((RegionScore score) -> -score.visits)
                    .thenComparing(score -> score.name))
            .toList();
    keptAsHeavy = costly.stream().filter(this::isHeavy).toList();
    costly = costly.stream().filter(score -> !isHeavy(score)).toList();
    excluded = costly.stream().filter(score -> score.throttled || !score.startsThread).toList();
    keptAtTop = costly.stream().filter(score -> !score.throttled && score.startsThread).toList();
    savedCallPaths = file.callPaths().size() - remainingCallPaths();
  }

  /** The names of the regions to exclude. */
  public Set<String> names() {
    return excluded.stream().map(score -> score.name).collect(Collectors.toSet());
  }

  double savedVisits() {
    return excluded.stream().mapToDouble(score -> score.visits).sum();
  }

  /** An estimate: the rows and definitions that go, but no more than their share of the file. */
  long savedBytes() {
    long rowBytes = 0;
    for (Metric metric : file.metrics()) {
      // Only MPI calls have rows of bytes, and few call paths have estimates.
      if (!metric.unit().equals("bytes")
          && MetricDef.indexOf(Inferred.ESTIMATES, metric.name()) < 0
          && metric.problem().isEmpty()) {
        boolean tuple = metric.kind() == Metric.Kind.TUPLE;
        ValueType type = tuple ? ValueType.TAU_ATOMIC : ValueType.DOUBLE;
        rowBytes += (long) type.bytes() * file.locations().size();
      }
    }
    long plain =
        savedCallPaths * (rowBytes + CALL_PATH_BYTES) + (long) excluded.size() * REGION_BYTES;
    double share = (double) savedCallPaths / Math.max(1, file.callPaths().size());
    return Math.min(plain, Math.round(fileBytes * share));
  }

  private boolean isHeavy(RegionScore score) {
    return score.inferredSeconds > InferredTime.CHANCE_SECONDS
        && score.inferredSeconds >= Math.min(HEAVY_SECONDS, HEAVY_SHARE * totalSeconds);
  }

  private boolean isHotAndShort(RegionScore score) {
    // A throttled method was timed only while it was new and slow, and its visits are cut short.
    return (score.throttled && score.secondsPerVisit() <= LONGEST_THROTTLED)
        || (score.visits >= criteria.minVisits()
            && score.secondsPerVisit() <= criteria.maxSeconds());
  }

  /** The callees of an excluded region move up to its caller, and merge with their like there. */
  private int remainingCallPaths() {
    record Node(int parent, int region, Map<String, String> parameters) {}
    if (excluded.isEmpty()) {
      return file.callPaths().size();
    }
    Set<String> names = names();
    Map<Node, Integer> nodes = new HashMap<>();
    int[] nodeOfPath = new int[file.callPaths().size()];
    for (CallPath path : Trees.preOrder(file.roots())) {
      int parent = path.parent().map(caller -> nodeOfPath[caller.id()]).orElse(-1);
      Node node = new Node(parent, path.region().id(), path.parameters());
      nodeOfPath[path.id()] =
          names.contains(path.region().name()) && !path.region().isInferred()
              ? parent
              : nodes.computeIfAbsent(node, unused -> nodes.size());
    }
    return nodes.size();
  }
}
