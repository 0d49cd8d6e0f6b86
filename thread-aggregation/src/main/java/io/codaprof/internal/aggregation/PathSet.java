package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import java.util.Arrays;

/** The call paths that a thread visited. Ascending ids, so their order leaves no trace. */
final class PathSet {
  private final int[] paths;

  PathSet(MetricLayout layout, LocationValues thread) {
    int[] visited = new int[thread.size()];
    long[] visits = layout.visitsOf(thread);
    int count = 0;
    for (int cell = 0; cell < visited.length; cell++) {
      if (MetricLayout.isVisited(visits, cell)) {
        visited[count++] = thread.path(cell);
      }
    }
    paths = count == visited.length ? visited : Arrays.copyOf(visited, count);
  }

  /** One metric of a thread that visited these call paths. What is not finite counts as 0. */
  double[] vector(LocationValues thread, int metric) {
    Column column = thread.column(metric);
    double[] vector = new double[paths.length];
    for (int cell = 0, next = 0; next < paths.length; cell++) {
      if (thread.path(cell) == paths[next]) {
        double value = column.getDouble(cell);
        vector[next++] = Double.isFinite(value) ? value : 0;
      }
    }
    return vector;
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
