package io.codaprof.internal.diff;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.RegionMarks;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One file's times by node, with the variance that sampling gives them. Inferred time that the
 * other file could not have seen goes back to the caller that it came from. Below {@code THREADS}
 * it came from none, and is left out.
 */
final class SampledTime {
  static final int LEFT_OUT = -1;

  /** For each call path by id, the node at which it counts. */
  final int[] nodeOf;

  final double[] own;
  final double[] variance;

  /** The nodes that hold inferred time. */
  final BitSet inferred = new BitSet();

  private final double interval;

  SampledTime(
      Comparison of,
      CubeFile file,
      Function<MatchedPath, List<CallPath>> paths,
      Function<MatchedPath, List<CallPath>> others,
      double[] seconds,
      long divisor)
      throws IOException {
    interval =
        file.groups().stream()
            .mapToDouble(group -> RegionMarks.number(group.attributes(), Inferred.INTERVAL))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    nodeOf = new int[seconds.length];
    own = new double[of.match.paths().size()];
    variance = new double[own.length];
    String counted = Inferred.SAMPLES.name();
    double[] samples =
        interval > 0 && PathSums.hasSummable(file, counted)
            ? PathSums.exclusive(
                file, PathSums.summable(file, counted), file.locations(), Progress.NONE)
            : new double[seconds.length];
    for (MatchedPath node : of.match.paths()) {
      for (CallPath path : paths.apply(node)) {
        int id = path.id();
        boolean stays =
            !path.region().isInferred() || of.sampledAlike || isMeasuredInFull(others.apply(node));
        nodeOf[id] =
            stays ? node.index() : nodeOfCaller(path, node.parent().map(paths).orElse(List.of()));
        if (nodeOf[id] != LEFT_OUT) {
          own[nodeOf[id]] += seconds[id] / divisor;
        }
        if (stays && path.region().isInferred()) {
          inferred.set(node.index());
        }
        if (nodeOf[id] != LEFT_OUT && (of.isEstimate || inferred.get(nodeOf[id]))) {
          variance[nodeOf[id]] += varianceOf(seconds[id], samples[id]) / divisor / divisor;
        }
      }
    }
  }

  /** What a file's sampling sees: nothing (0), waiting and MPI (1), or also what runs (2). */
  static int reach(CubeFile file) {
    return file.groups().stream()
        .map(LocationGroup::attributes)
        .mapToInt(
            facts ->
                "true".equals(facts.get(Inferred.STACKS))
                    ? 2
                    : facts.containsKey(Inferred.INTERVAL) ? 1 : 0)
        .max()
        .orElse(0);
  }

  /** The match may have lifted the path, so its caller there need not be its own. */
  private int nodeOfCaller(CallPath path, List<CallPath> callers) {
    Optional<CallPath> caller = path.parent();
    while (caller.isPresent() && !callers.contains(caller.get())) {
      caller = caller.get().parent();
    }
    return caller
        .filter(found -> !SpecialRegions.isThreads(found.region()))
        .map(found -> nodeOf[found.id()])
        .orElse(LEFT_OUT);
  }

  /** The variance of a count of samples is that count. */
  private double varianceOf(double seconds, double samples) {
    return Math.abs(seconds) * Math.max(interval, samples > 0 ? seconds / samples : 0);
  }

  private static boolean isMeasuredInFull(List<CallPath> paths) {
    return !paths.isEmpty()
        && paths.stream()
            .map(CallPath::region)
            .noneMatch(region -> region.isInferred() || RegionMarks.isThrottled(region));
  }
}
