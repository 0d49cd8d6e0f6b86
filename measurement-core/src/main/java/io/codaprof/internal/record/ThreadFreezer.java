package io.codaprof.internal.record;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.ThreadProfile;
import io.codaprof.internal.profile.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns recorders into thread profiles over the call paths of their process. Not thread-safe. */
final class ThreadFreezer {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final int VISITS = columnOf(MetricDef.VISITS);
  private static final int TIME = columnOf(MetricDef.TIME);
  private static final int MIN_TIME = columnOf(MetricDef.MIN_TIME);
  private static final int MAX_TIME = columnOf(MetricDef.MAX_TIME);
  private static final int BYTES_SENT = columnOf(MetricDef.BYTES_SENT);
  private static final int BYTES_RECEIVED = columnOf(MetricDef.BYTES_RECEIVED);

  private final RegionTable regions;
  private final CallPaths paths;
  private final long start;

  /** For each region of the table, its id in {@link #paths}; 0 until a thread has visited it. */
  private int[] pathRegions = {};

  ThreadFreezer(RegionTable regions, CallPaths paths, long start) {
    this.regions = regions;
    this.paths = paths;
    this.start = start;
  }

  ThreadProfile freeze(Recorder recorder, boolean initial) {
    boolean running = recorder.owner.isAlive();
    TreeReading tree = new TreeReading(recorder);
    long total = tree.inCallees[0];
    tree.inclusive[0] = initial ? Math.max(total, System.nanoTime() - start) : total;
    tree.shortest[0] = tree.inclusive[0];
    tree.longest[0] = tree.inclusive[0];
    tree.visits[0] = 1;
    return new ThreadProfile(
        Recorders.nameOf(recorder.owner),
        initial,
        recorder.order,
        tree.size > 1 ? pathRegion(tree.nodes[1].region) : -1,
        recorder.firstEvent - start,
        running ? ThreadProfile.STILL_RUNNING : tree.lastEvent - start,
        values(tree, initial));
  }

  /** Takes over what has been marked on regions since they were first visited. */
  void refreshRegions() {
    for (int region = 0; region < pathRegions.length; region++) {
      if (pathRegions[region] != 0) {
        paths.redefine(regions.get(region));
      }
    }
  }

  private Values values(TreeReading tree, boolean initial) {
    long[] pathAndNode = pathsWithNodes(tree, initial);
    int cells = pathAndNode.length;
    int[] visited = new int[cells];
    List<Column> columns = new ArrayList<>();
    for (MetricDef metric : MetricDef.RECORDED) {
      columns.add(new Column(metric.kind(), cells));
    }
    for (int cell = 0; cell < cells; cell++) {
      visited[cell] = (int) (pathAndNode[cell] >> 32);
      fill(columns, cell, tree, (int) pathAndNode[cell]);
    }
    return new Values(visited, columns);
  }

  /** Pairs of (call path, node) in ascending order. */
  private long[] pathsWithNodes(TreeReading tree, boolean initial) {
    int[] pathOfNode = new int[tree.size];
    pathOfNode[0] = initial ? CallPaths.ROOT : paths.child(CallPaths.ROOT, RegionDef.THREADS);
    // Another thread's root node fills two cells, THREADS and the root, whose pair is 0.
    long[] pairs = new long[initial ? tree.size : tree.size + 1];
    pairs[0] = (long) pathOfNode[0] << 32;
    for (int id = 1; id < tree.size; id++) {
      Node node = tree.nodes[id];
      pathOfNode[id] = paths.child(pathOfNode[node.parent], pathRegion(node.region), List.of());
      pairs[id] = (long) pathOfNode[id] << 32 | id;
    }
    Arrays.sort(pairs);
    return pairs;
  }

  private static void fill(List<Column> columns, int cell, TreeReading tree, int id) {
    columns.get(VISITS).setLong(cell, tree.visits[id]);
    columns.get(TIME).setDouble(cell, (tree.inclusive[id] - tree.inCallees[id]) / NANOS_PER_SECOND);
    columns.get(MIN_TIME).setDouble(cell, tree.shortest[id] / NANOS_PER_SECOND);
    columns.get(MAX_TIME).setDouble(cell, tree.longest[id] / NANOS_PER_SECOND);
    columns.get(BYTES_SENT).setLong(cell, tree.nodes[id].bytesSent);
    columns.get(BYTES_RECEIVED).setLong(cell, tree.nodes[id].bytesReceived);
  }

  private static int columnOf(MetricDef metric) {
    return MetricDef.indexOf(MetricDef.RECORDED, metric.name());
  }

  private int pathRegion(int region) {
    if (region >= pathRegions.length) {
      pathRegions = Arrays.copyOf(pathRegions, region * 2);
    }
    if (pathRegions[region] == 0) {
      pathRegions[region] = paths.define(regions.get(region));
    }
    return pathRegions[region];
  }
}
