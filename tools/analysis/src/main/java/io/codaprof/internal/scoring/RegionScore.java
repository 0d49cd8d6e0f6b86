package io.codaprof.internal.scoring;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.reader.PathSums;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a profile says of all regions of one name, since a filter knows them only by that. */
final class RegionScore {
  final String name;
  double visits;

  /** The time with callees, but without the callees' probes. A recursion counts once. */
  double seconds;

  /** What sampling found in it, with callees, beyond its measured visits. */
  double inferredSeconds;

  boolean throttled;

  /** Whether it is the outermost region of a thread, whose time no caller would keep. */
  boolean startsThread;

  boolean filterable;
  private int open;

  private RegionScore(String name) {
    this.name = name;
    // The profile stands in for characters that XML cannot hold, so such a name would not match.
    filterable =
        !name.isEmpty() && name.chars().noneMatch(c -> c == 0xfffd || Character.isISOControl(c));
  }

  double secondsPerVisit() {
    return visits > 0 ? seconds / visits : Double.POSITIVE_INFINITY;
  }

  /** Scores by name, from each call path's own time and visits. */
  static Map<String, RegionScore> of(
      CubeFile file, double[] ownTime, double[] visits, double visitCost) {
    double[] time = withCallees(file, ownTime);
    double[] visitsWithCallees = withCallees(file, visits);
    Map<String, RegionScore> scores = new HashMap<>();
    Deque<CallPath> callers = new ArrayDeque<>();
    Deque<RegionScore> openScores = new ArrayDeque<>();
    Map<String, Double> inferred = new HashMap<>();
    for (CallPath path : Trees.preOrder(file.roots())) {
      if (path.region().isInferred()) {
        inferred.merge(path.region().name(), time[path.id()], Double::sum);
        continue;
      }
      int parent = path.parent().map(CallPath::id).orElse(-1);
      while (!callers.isEmpty() && callers.element().id() != parent) {
        callers.pop();
        openScores.pop().open--;
      }
      CodeRegion region = path.region();
      RegionScore score = scores.computeIfAbsent(region.name(), RegionScore::new);
      int id = path.id();
      score.visits += visits[id];
      if (score.open++ == 0) {
        double probes = (visitsWithCallees[id] - visits[id]) * visitCost;
        score.seconds += Math.max(ownTime[id], time[id] - probes);
      }
      score.throttled |= "true".equals(region.attributes().get(Attributes.THROTTLED));
      score.startsThread |=
          callers.isEmpty() || callers.element().region().name().equals(RegionDef.THREADS.name());
      score.filterable &= isOwnCode(region);
      callers.push(path);
      openScores.push(score);
    }
    for (CallPath path : file.callPaths()) {
      RegionScore score = scores.get(path.region().name());
      if (score != null) {
        score.inferredSeconds =
            inferred.getOrDefault(InferredRegions.plainName(path.region()), 0.0);
      }
    }
    // The pattern for "Grid.fill" would also hit "Grid.fill(int)".
    for (String name : scores.keySet()) {
      RegionScore plain = scores.get(name.substring(0, Math.max(0, name.indexOf('('))));
      if (plain != null) {
        plain.filterable = false;
      }
    }
    return scores;
  }

  /** A task runs after the visit that submitted it, so it does not make that visit longer. */
  private static double[] withCallees(CubeFile file, double[] own) {
    return PathSums.inclusive(file, own, path -> !SpecialRegions.isAsync(path.region()));
  }

  private static boolean isOwnCode(CodeRegion region) {
    boolean instrumented =
        Activity.isUnknown(region.paradigm())
            ? !region.name().matches("!\\$omp.*|omp_.*|pthread_.*")
            : List.of(RegionDef.PARADIGM_COMPILER, RegionDef.PARADIGM_USER)
                .contains(region.paradigm());
    return instrumented
        && !SpecialRegions.isEntity(region)
        && !SpecialRegions.isSample(region)
        && !SpecialRegions.isModelled(region)
        && !region.role().equals(RegionDef.ROLE_ARTIFICIAL)
        && Activity.of(region) == Activity.COMPUTATION;
  }
}
