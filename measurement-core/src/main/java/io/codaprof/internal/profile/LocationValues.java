package io.codaprof.internal.profile;

import java.util.Arrays;
import java.util.List;

/**
 * The exclusive values of one location, for the call paths that it visited. Cell {@code i} of every
 * column belongs to {@code path(i)}. Nobody changes the arrays once they are here.
 */
public final class LocationValues {
  private final int[] paths;
  private final List<Column> columns;

  /**
   * Takes the arrays over without copying.
   *
   * @param paths ascending ids in the process's {@link CallPaths}, with every ancestor of each
   * @param columns one for each metric of the process, in its order
   */
  public LocationValues(int[] paths, List<Column> columns) {
    this.paths = paths;
    this.columns = List.copyOf(columns);
  }

  /** How many call paths were visited. */
  public int size() {
    return paths.length;
  }

  public int path(int cell) {
    return paths[cell];
  }

  /** A copy of the visited call paths. */
  public int[] paths() {
    return paths.clone();
  }

  /** Whether both were given one array of call paths, as threads with the same job often are. */
  public boolean sharesPathsWith(LocationValues other) {
    return paths == other.paths;
  }

  /** The cell of a call path, or a negative number if it was not visited. */
  public int cellOf(int path) {
    return Arrays.binarySearch(paths, path);
  }

  public Column column(int metric) {
    return columns.get(metric);
  }

  public List<Column> columns() {
    return columns;
  }
}
