package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Clustering;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The threads with one set of call paths. They are held apart until too many have ended; from then
 * on the most similar ones are bundled, which bounds the memory.
 */
final class SamePathThreads {
  static final int MOST_HELD = 1024;
  static final int NAMES = 4096;
  static final int NAMES_ONCE_BUNDLED = 128;

  /** Threads with large call trees are bundled before there are {@link #MOST_HELD}. */
  private static final int HELD_CELLS = 1 << 18;

  /** Bundles are this many times finer than clusters, in number and in tolerance. */
  private static final int FINENESS = 4;

  private final MetricLayout layout;
  private final Clustering clustering;
  private final List<ThreadCluster> bundles = new ArrayList<>();
  private int ended;
  private int names = NAMES;
  private double tolerated;

  SamePathThreads(MetricLayout layout, Clustering clustering) {
    this.layout = layout;
    this.clustering = clustering;
  }

  SamePathThreads copy() {
    SamePathThreads copy = new SamePathThreads(layout, clustering);
    copy.bundles.addAll(bundles);
    copy.ended = ended;
    copy.names = names;
    copy.tolerated = tolerated;
    return copy;
  }

  /**
   * Returns how many cells were gained, which is negative if threads were bundled.
   *
   * @param running such threads come all at once, just before the result: bundling saves nothing
   */
  long add(ThreadCluster thread, boolean running, double negligible) {
    bundles.add(thread);
    long gained = thread.group().cells();
    int kept = FINENESS * clustering.maxClusters();
    int affordable = HELD_CELLS / Math.max(1, thread.times().dimensions());
    // With room for twice what is kept, each round is paid for by as many new threads.
    if (running || ++ended <= Math.max(2 * kept, Math.min(MOST_HELD, affordable))) {
      return gained;
    }
    names = NAMES_ONCE_BUNDLED;
    Partition fine =
        new Partition(
            bundles, clustering.tolerance() / FINENESS, Math.max(negligible, tolerated) / FINENESS);
    gained -= cells();
    bundles.clear();
    bundles.addAll(joined(fine.aroundSeeds(kept)));
    ended = bundles.size();
    return gained + cells();
  }

  /** From now on, a distance of so many seconds splits nothing. */
  void tolerate(double seconds) {
    tolerated = seconds;
  }

  /** One bundle for each cluster, by first member. */
  List<ThreadCluster> clusters(double negligible) {
    Partition partition =
        new Partition(bundles, clustering.tolerance(), Math.max(negligible, tolerated));
    return joined(partition.aroundMeans(clustering.maxClusters()));
  }

  private List<ThreadCluster> joined(List<List<ThreadCluster>> parts) {
    List<ThreadCluster> result = new ArrayList<>(parts.size());
    for (List<ThreadCluster> part : parts) {
      result.add(ThreadCluster.join(layout, part, names));
    }
    Collections.sort(result);
    return result;
  }

  private long cells() {
    long cells = 0;
    for (ThreadCluster bundle : bundles) {
      cells += bundle.group().cells();
    }
    return cells;
  }
}
