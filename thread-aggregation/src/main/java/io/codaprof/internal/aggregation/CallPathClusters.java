package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Location;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code callpath}: one location for each set of threads that visited the same call paths. */
final class CallPathClusters implements Accumulator {
  private final Layout layout;
  private final Map<PathSet, Group> clusters = new HashMap<>();
  private long cells;

  CallPathClusters(Layout layout) {
    this.layout = layout;
  }

  @Override
  public void add(ThreadProfile thread) {
    PathSet visited = new PathSet(layout, thread.values());
    Group cluster = clusters.get(visited);
    if (cluster == null) {
      cluster = new Group(layout);
      clusters.put(visited, cluster);
    }
    cells += cluster.add(thread);
  }

  @Override
  public Accumulator copy() {
    CallPathClusters copy = new CallPathClusters(layout);
    for (Map.Entry<PathSet, Group> cluster : clusters.entrySet()) {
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
  public List<Location> locations() {
    List<Group> groups = new ArrayList<>(clusters.values());
    Collections.sort(groups);
    List<Location> locations = new ArrayList<>(groups.size());
    for (Group group : groups) {
      locations.add(group.cluster(locations.size(), group.memberAttributes()));
    }
    return locations;
  }
}
