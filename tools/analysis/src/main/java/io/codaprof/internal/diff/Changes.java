package io.codaprof.internal.diff;

import io.codaprof.internal.analysis.SpecialRegions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The exclusive times of two files, in which sampling noise is no change. A node with inferred time
 * stands by itself only if it differs by more than chance. Otherwise it counts for its caller,
 * whose measured time is exact.
 */
final class Changes {
  private static final double DEVIATIONS = 3;

  /** The runtime folds a branch with less of its thread's time, so such a one comes and goes. */
  private static final double THIN = 0.005;

  // All by node.
  final double[] before;
  final double[] after;

  /** The node for which a node's time counts. */
  final int[] countsFor;

  private final double[] noise;
  private final double[] noiseWithCallees;
  private final BitSet estimated = new BitSet();

  Changes(Comparison of) {
    List<MatchedPath> nodes = of.match.paths();
    before = of.a.ownTime.clone();
    after = of.b.ownTime.clone();
    countsFor = new int[nodes.size()];
    noise = new double[nodes.size()];
    noiseWithCallees = new double[nodes.size()];
    estimated.or(of.a.sampled.inferred);
    estimated.or(of.b.sampled.inferred);
    double thin = THIN * Math.max(of.a.totalTime, of.b.totalTime);
    double[] variance = new double[nodes.size()];
    Arrays.setAll(variance, i -> of.a.sampled.variance[i] + of.b.sampled.variance[i]);
    double[] withCallees = variance.clone();
    double[] ofStanding = new double[nodes.size()];
    for (int i = nodes.size() - 1; i >= 0; i--) {
      MatchedPath caller = nodes.get(i).parent().orElse(null);
      boolean inferred = estimated.get(i);
      // A measured node loses to its standing callees whatever they gained by chance.
      noise[i] =
          DEVIATIONS * Math.sqrt(variance[i] + (inferred ? 0 : ofStanding[i]))
              + (inferred ? thin : 0);
      noiseWithCallees[i] = DEVIATIONS * Math.sqrt(withCallees[i]) + (inferred ? thin : 0);
      countsFor[i] = i;
      if (caller == null) {
        continue;
      }
      int up = caller.index();
      boolean addsUp =
          of.isEstimate
              || estimated.get(up)
              || SpecialRegions.isThreads(caller.representative().region());
      withCallees[up] +=
          addsUp || SpecialRegions.isThreads(nodes.get(i).representative().region())
              ? withCallees[i]
              : 0;
      if (inferred && Math.abs(after[i] - before[i]) <= noise[i]) {
        countsFor[i] = up;
        before[up] += before[i];
        after[up] += after[i];
        before[i] = 0;
        after[i] = 0;
        variance[up] += addsUp ? variance[i] : 0;
      }
      ofStanding[up] += inferred ? ofStanding[i] + (countsFor[i] == i ? variance[i] : 0) : 0;
    }
    Arrays.setAll(countsFor, i -> countsFor[countsFor[i]]);
  }

  /** How much the node's own time grew, or 0 if sampling explains the difference. */
  double of(MatchedPath node) {
    double growth = after[node.index()] - before[node.index()];
    return Math.abs(growth) > noise[node.index()] ? growth : 0;
  }

  /** The growth of the node with its callees that sampling explains. */
  double noiseWithCallees(MatchedPath node) {
    return noiseWithCallees[node.index()];
  }

  boolean isEstimated(MatchedPath node) {
    return estimated.get(node.index());
  }

  boolean hasEstimates() {
    return !estimated.isEmpty();
  }
}
