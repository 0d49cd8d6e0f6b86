package io.codaprof.internal.diff;

import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.profile.Attributes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/** Which call paths have become too slow, judged by their time with callees. */
public final class Threshold {
  private static final double NOISE_SHARE = 0.01;
  private static final double LEAST_NOISE_SECONDS = 0.05;

  /** A call path and its times, without start-up and what a prediction lacks. */
  record Regression(MatchedPath path, double before, double after) {}

  final double percent;
  final double noiseSeconds;

  /** The deepest call paths that are over the threshold, the largest growth first. */
  final List<Regression> regressions = new ArrayList<>();

  /**
   * Judges a comparison, or throws if a file is inconsistent.
   *
   * @param noise the growth in seconds that never counts; by default a share of A's time
   */
  public Threshold(Comparison comparison, double percent, OptionalDouble noise)
      throws CubeFileException {
    for (Comparison.Side side : List.of(comparison.a, comparison.b)) {
      if (side.inconsistency.isPresent()) {
        throw new CubeFileException(
            "--fail-above cannot judge "
                + side.file.path()
                + ", which is inconsistent. Repeat that run, or leave the option out.");
      }
    }
    this.percent = percent;
    noiseSeconds =
        noise.orElse(
            Math.max(LEAST_NOISE_SECONDS, NOISE_SHARE * comparison.comparableTime(comparison.a)));
    List<MatchedPath> paths = comparison.match.paths();
    double[] before = judgedTime(comparison, comparison.a.ownTime);
    double[] after = judgedTime(comparison, comparison.b.ownTime);
    BitSet throttled = new BitSet();
    for (MatchedPath path : paths) {
      throttled.set(
          path.index(),
          Comparison.isMarked(path, Attributes.THROTTLED, "true")
              || path.parent().filter(parent -> throttled.get(parent.index())).isPresent());
    }
    BitSet explained = new BitSet();
    for (int i = paths.size() - 1; i >= 0; i--) {
      MatchedPath path = paths.get(i);
      // A new path may be an old one renamed, so it counts through its caller, if it has one.
      boolean judged = (path.isInBoth() || path.parent().isEmpty()) && !throttled.get(i);
      if (comparison.changes.isEstimated(path)) {
        // Where only one run measured a method, the other has its measured callees elsewhere.
        judged = comparison.a.sampled.inferred.get(i) && comparison.b.sampled.inferred.get(i);
      }
      double growth = after[i] - before[i];
      double least = noiseSeconds + comparison.changes.noiseWithCallees(path);
      boolean over = judged && growth > least && growth > before[i] * percent / 100;
      if (over && !explained.get(i)) {
        regressions.add(new Regression(path, before[i], after[i]));
      }
      if (over || explained.get(i)) {
        path.parent().ifPresent(parent -> explained.set(parent.index()));
      }
    }
    regressions.sort(Comparator.comparingDouble(found -> found.before() - found.after()));
  }

  public boolean isExceeded() {
    return !regressions.isEmpty();
  }

  /** MPI_Init waits for other JVMs to start, which varies widely and is not the program's doing. */
  private static double[] judgedTime(Comparison comparison, double[] ownTime) {
    TreeMatch match = comparison.match;
    double[] own = ownTime.clone();
    for (MatchedPath path : match.paths()) {
      if (Comparison.isStartUp(path) || comparison.unpredicted.get(path.index())) {
        own[path.index()] = 0;
      }
    }
    return match.inclusive(own);
  }
}
