package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code callpath}: one location for each set of threads that visited the same call paths. */
final class CallPathClusters implements Accumulator {
  private final MetricLayout layout;
  private final Map<PathSet, ThreadGrouping> clusters = new HashMap<>();
  private long cells;

  CallPathClusters(MetricLayout layout) {
    this.layout = layout;
  }

  @Override
  public void add(ThreadProfile thread) {
    PathSet visited = new PathSet(layout, thread.values());
    ThreadGrouping cluster = clusters.get(visited);
    if (cluster == null) {
      cluster = new ThreadGrouping(layout);
      clusters.put(visited, cluster);
    }
    cells += cluster.add(thread);
  }

  @Override
  public Accumulator copy() {
    CallPathClusters copy = new CallPathClusters(layout);
    for (Map.Entry<PathSet, ThreadGrouping> cluster : clusters.entrySet()) {
      copy.clusters.put(cluster.getKey(), cluster.getValue().copy());
    }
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

  @Override
  public List<ProfileLocation> locations() {
    List<ThreadGrouping> groups = new ArrayList<>(clusters.values());
    Collections.sort(groups);
    List<ProfileLocation> locations = new ArrayList<>(groups.size());
    for (ThreadGrouping group : groups) {
      locations.add(group.cluster(locations.size(), group.memberAttributes()));
    }
    return locations;
  }
}
