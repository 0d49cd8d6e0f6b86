package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.InferredTime;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** {@code cluster}: the groups of {@code callpath}, split by where their threads spent time. */
final class TimeClusters implements Accumulator {
  /** A difference of so many seconds is the scheduler's doing. */
  private static final double JITTER = 1e-3;

  /** A difference of this share of the longest thread's time does not matter to the process. */
  private static final double NEGLIGIBLE_SHARE = 1e-3;

  private static final int SPREAD_DECIMALS = 4;

  private final MetricLayout layout;
  private final CallPaths paths;
  private final Clustering clustering;
  private final int time;
  private final Map<PathSet, SamePathThreads> groups = new HashMap<>();
  private double negligible = JITTER;
  private long cells;

  TimeClusters(MetricLayout layout, CallPaths paths, Clustering clustering) {
    this.paths = paths;
    this.layout = layout;
    this.clustering = clustering;
    time = layout.timeFor("'cluster' compares");
  }

  @Override
  public void add(ThreadProfile thread) {
    PathSet visited = new PathSet(layout, thread.values());
    SamePathThreads peers = groups.get(visited);
    if (peers == null) {
      peers = new SamePathThreads(layout, clustering);
      groups.put(visited, peers);
    }
    double[] times = visited.vector(thread.values(), time, paths);
    int unmeasured = visited.placeOfThreads(paths);
    if (unmeasured >= 0) {
      times[unmeasured] = InferredTime.beyondChance(times[unmeasured]);
      if (times[unmeasured] > 0) {
        peers.tolerate(InferredTime.CHANCE_SECONDS);
      }
    }
    ThreadCluster alone = ThreadCluster.of(layout, thread, times);
    negligible = Math.max(negligible, NEGLIGIBLE_SHARE * alone.times().size());
    cells += peers.add(alone, thread.lastNanos() == ThreadProfile.STILL_RUNNING, negligible);
  }

  @Override
  public Accumulator copy() {
    TimeClusters copy = new TimeClusters(layout, paths, clustering);
    for (Map.Entry<PathSet, SamePathThreads> group : groups.entrySet()) {
      copy.groups.put(group.getKey(), group.getValue().copy());
    }
    copy.negligible = negligible;
    copy.cells = cells;
    return copy;
  }

  @Override
  public long cells() {
    return cells;
  }

  @Override
  public List<MetricDef> metrics() {
    return layout.metrics();
  }

  /** Groups are numbered as {@code callpath} numbers them, and their clusters stand together. */
  @Override
  public List<ProfileLocation> locations() {
    Map<ThreadCluster, List<ThreadCluster>> byFirstMember = new TreeMap<>();
    for (SamePathThreads peers : groups.values()) {
      List<ThreadCluster> clusters = peers.clusters(negligible);
      byFirstMember.put(clusters.get(0), clusters);
    }
    List<ProfileLocation> locations = new ArrayList<>();
    int pathGroup = 0;
    for (List<ThreadCluster> clusters : byFirstMember.values()) {
      for (ThreadCluster cluster : clusters) {
        Map<String, String> attributes = cluster.group().memberAttributes();
        attributes.put(Attributes.PATH_GROUP, Integer.toString(pathGroup));
        attributes.put(Attributes.SPREAD, spreadOf(cluster.times()));
        locations.add(cluster.group().cluster(locations.size(), attributes));
      }
      pathGroup++;
    }
    return locations;
  }

  private static String spreadOf(TimeVectorSummary times) {
    double spread = times.size() > 0 ? times.radius() / times.size() : 0;
    long units = Math.round(spread * Math.pow(10, SPREAD_DECIMALS));
    return BigDecimal.valueOf(units, SPREAD_DECIMALS).stripTrailingZeros().toPlainString();
  }
}
