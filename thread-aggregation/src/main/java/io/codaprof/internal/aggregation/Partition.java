package io.codaprof.internal.aggregation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Divides bundles by farthest-first traversal (Gonzalez, 1985). Each new part is seeded with the
 * bundle that is least like the seed it has, and draws from all parts. So a kind of thread that lay
 * between two seeds comes together again, which halving part by part would not achieve.
 */
final class Partition {
  private static final int NONE = -1;

  private final List<ThreadCluster> bundles;
  private final double tolerance;
  private final double negligible;
  private final int[] partOf;

  /** For each bundle, how unlike the seed of its part it is. */
  private final double[] gaps;

  private int parts = 1;

  /**
   * Starts with one part.
   *
   * @param negligible the distance, in seconds, that is within any tolerance
   */
  Partition(List<ThreadCluster> unordered, double tolerance, double negligible) {
    this.tolerance = tolerance;
    this.negligible = negligible;
    bundles = new ArrayList<>(unordered);
    // Ties and rounding must not depend on the order in which threads ended.
    Collections.sort(bundles);
    partOf = new int[bundles.size()];
    gaps = new double[bundles.size()];
    TimeVectorSummary all = ThreadCluster.timesOf(bundles);
    for (int i = 0; i < gaps.length; i++) {
      gaps[i] = gap(all, i);
    }
    int central = 0;
    for (int i = 1; i < gaps.length; i++) {
      central = gaps[i] < gaps[central] ? i : central;
    }
    for (int i = 0; i < gaps.length; i++) {
      gaps[i] = gap(bundles.get(central).times(), i);
    }
  }

  /** Splits until every thread is within the tolerance of its part's mean. */
  List<List<ThreadCluster>> aroundMeans(int mostParts) {
    while (parts < mostParts) {
      List<List<ThreadCluster>> current = parts();
      boolean[] settled = new boolean[parts];
      for (int part = 0; part < parts; part++) {
        settled[part] = fits(current.get(part));
      }
      int seed = farthest(settled);
      if (seed == NONE) {
        break;
      }
      List<ThreadCluster> rest = current.get(partOf[seed]);
      rest.remove(bundles.get(seed));
      // A lone slow thread does not take the slowest of the ordinary threads along.
      open(seed, !fits(rest));
    }
    return parts();
  }

  /** Splits until every bundle is within the tolerance of its seed, which is cheaper to know. */
  List<List<ThreadCluster>> aroundSeeds(int mostParts) {
    while (parts < mostParts) {
      int seed = farthest(new boolean[parts]);
      if (seed == NONE || gaps[seed] <= 1) {
        break;
      }
      open(seed, true);
    }
    return parts();
  }

  private boolean fits(List<ThreadCluster> part) {
    TimeVectorSummary times = ThreadCluster.timesOf(part);
    return times.radius() <= allowance(times.size());
  }

  /**
   * A distance counts in allowances, so that noise among long threads does not outweigh kinds of
   * short ones.
   */
  private double gap(TimeVectorSummary seed, int bundle) {
    TimeVectorSummary times = bundles.get(bundle).times();
    return seed.distance(times) / allowance(Math.max(seed.size(), times.size()));
  }

  private double allowance(double size) {
    return Math.max(tolerance * size, negligible);
  }

  /** A seed has no gap, so it stays in its part and no part becomes empty. */
  private int farthest(boolean[] settled) {
    int farthest = NONE;
    double widest = 0;
    for (int i = 0; i < gaps.length; i++) {
      if (!settled[partOf[i]] && gaps[i] > widest) {
        farthest = i;
        widest = gaps[i];
      }
    }
    return farthest;
  }

  private void open(int seed, boolean attracts) {
    partOf[seed] = parts;
    gaps[seed] = 0;
    for (int i = 0; attracts && i < gaps.length; i++) {
      double gap = gap(bundles.get(seed).times(), i);
      if (gap < gaps[i]) {
        gaps[i] = gap;
        partOf[i] = parts;
      }
    }
    parts++;
  }

  private List<List<ThreadCluster>> parts() {
    List<List<ThreadCluster>> result = new ArrayList<>(parts);
    for (int part = 0; part < parts; part++) {
      result.add(new ArrayList<>());
    }
    for (int i = 0; i < partOf.length; i++) {
      result.get(partOf[i]).add(bundles.get(i));
    }
    return result;
  }
}
