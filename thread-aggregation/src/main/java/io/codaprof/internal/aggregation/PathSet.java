package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.InferredTime;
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

  /**
   * The times of a thread that visited these call paths, each with what was inferred from it. What
   * is not finite counts as 0.
   */
  double[] vector(LocationValues thread, int time, CallPaths tree) {
    Column column = thread.column(time);
    double[] vector = new double[paths.length];
    for (int cell = 0, next = 0; cell < thread.size(); cell++) {
      int path = thread.path(cell);
      int place =
          next < paths.length && path == paths[next]
              ? next++
              : Arrays.binarySearch(paths, InferredTime.measuredPath(tree, path));
      double value = column.getDouble(cell);
      if (place >= 0 && Double.isFinite(value)) {
        vector[place] += value;
      }
    }
    return vector;
  }

  /** The place of {@code THREADS} in a vector, or -1. */
  int placeOfThreads(CallPaths tree) {
    for (int i = 0; i < paths.length; i++) {
      if (InferredTime.isThreads(tree, paths[i])) {
        return i;
      }
    }
    return -1;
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
