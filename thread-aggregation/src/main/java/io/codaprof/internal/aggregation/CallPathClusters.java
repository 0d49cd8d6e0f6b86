package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Location;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ThreadProfile;
import io.codaprof.internal.profile.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code callpath}: one location for each set of threads that visited the same call paths. */
final class CallPathClusters implements Accumulator {
  /** Ascending ids, so the order of a thread's visits leaves no trace. */
  private static final class PathSet {
    private final int[] paths;

    PathSet(int[] paths) {
      this.paths = paths;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof PathSet set && Arrays.equals(paths, set.paths);
    }

    @Override
    public int hashCode() {
      // Arrays.hashCode multiplies by 31, under which sets of small ids collide in droves.
      int hash = 1;
      for (int path : paths) {
        hash = hash * 0x9E3779B1 + path;
      }
      return hash;
    }
  }

  private final Layout layout;
  private final Map<PathSet, Group> clusters = new HashMap<>();
  private long cells;

  CallPathClusters(Layout layout) {
    this.layout = layout;
  }

  @Override
  public void add(ThreadProfile thread) {
    PathSet visited = new PathSet(visitedPaths(thread.values()));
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
      String name = group.name("cluster ".concat(Integer.toString(locations.size())));
      locations.add(group.location(name, Location.Kind.CLUSTER, group.memberAttributes()));
    }
    return locations;
  }

  private int[] visitedPaths(Values values) {
    int[] paths = new int[values.size()];
    int count = 0;
    for (int cell = 0; cell < paths.length; cell++) {
      if (layout.isVisited(values, cell)) {
        paths[count++] = values.path(cell);
      }
    }
    return count == paths.length ? paths : Arrays.copyOf(paths, count);
  }
}
