package io.codaprof.internal.record;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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
  private final Estimator estimator;

  /** For each region of the table, its id in {@link #paths}; 0 until a thread has visited it. */
  private int[] pathRegions = {};

  private final List<List<Parameter>> pathParameters = new ArrayList<>();

  // The last thread's (caller, region) and call path by node. Workers tend to build the same tree.
  private long[] lastKeys = {};
  private int[] lastPaths = {};
  private int[] lastVisited = {};

  ThreadFreezer(RegionTable regions, CallPaths paths, long start, Estimator estimator) {
    this.estimator = estimator;
    this.regions = regions;
    this.paths = paths;
    this.start = start;
  }

  ThreadProfile freeze(Recorder recorder, boolean initial, boolean withCaptures) {
    boolean running = recorder.owner.isAlive();
    TreeReading tree = new TreeReading(recorder, estimator.metrics().size());
    tree.inclusive[0] =
        Math.max(
            tree.inCallees[0],
            initial
                ? System.nanoTime() - start - recorder.leftOutNanos - recorder.pauses.nanos()
                : 0);
    estimator.addTo(tree, recorder, initial);
    long total = tree.inCallees[0];
    tree.inclusive[0] = Math.max(tree.inclusive[0], total);
    tree.shortest[0] = tree.inclusive[0];
    tree.longest[0] = tree.inclusive[0];
    tree.visits[0] = 1;
    int otherRoot = otherRootOf(tree);
    if (!initial && otherRoot != 0) {
      // That node becomes the root, and this thread's own root is THREADS, which lacks its time.
      tree.shortest[0] = total - tree.inclusive[otherRoot];
      tree.longest[0] = tree.shortest[0];
      tree.shortest[otherRoot] = total;
      tree.longest[otherRoot] = total;
      tree.visits[otherRoot] = 1;
    }
    return new ThreadProfile(
        recorder.owner.name(),
        initial,
        recorder.order,
        tree.recorded > 1 ? pathRegion(tree.nodes[1].region) : -1,
        recorder.firstEvent - start,
        running ? ThreadProfile.STILL_RUNNING : tree.lastEvent - start,
        values(recorder, tree, pathsWithNodes(tree, initial, otherRoot), withCaptures));
  }

  /** The call path of each node of the thread that was frozen last. */
  int[] lastPaths() {
    return lastPaths;
  }

  /** The node that holds tasks from the other half of the call tree, or 0. */
  private static int otherRootOf(TreeReading tree) {
    for (int id = 1; id < tree.size; id++) {
      if (tree.nodes[id].region == RegionTable.OTHER_ROOT) {
        return id;
      }
    }
    return 0;
  }

  /** Takes over what has been marked on regions since they were first visited. */
  void refreshRegions() {
    paths.redefine(regions.get(RegionTable.ROOT));
    for (int region = 0; region < pathRegions.length; region++) {
      if (pathRegions[region] != 0) {
        paths.redefine(regions.get(region));
      }
    }
  }

  // Loops over nodes use bare arrays, since a cold JVM pays dearly for every call in them.
  private LocationValues values(
      Recorder recorder, TreeReading tree, long[] pathAndNode, boolean withCaptures) {
    int cells = pathAndNode.length;
    int[] visited = new int[cells];
    int[] nodes = new int[cells];
    long[][] words = new long[MetricDef.RECORDED.size()][cells];
    long[] visits = words[VISITS];
    long[] time = words[TIME];
    long[] shortest = words[MIN_TIME];
    long[] longest = words[MAX_TIME];
    int withBytes = 0;
    int withEstimates = 0;
    boolean likeLast = lastVisited.length == cells;
    for (int cell = 0; cell < cells; cell++) {
      int id = (int) pathAndNode[cell];
      visited[cell] = (int) (pathAndNode[cell] >> 32);
      likeLast = likeLast && lastVisited[cell] == visited[cell];
      nodes[cell] = id;
      visits[cell] = tree.visits[id];
      time[cell] = tree.inclusive[id] - tree.inCallees[id];
      shortest[cell] = tree.shortest[id];
      longest[cell] = tree.longest[id];
      Node node = tree.nodes[id];
      if ((node.bytesSent | node.bytesReceived) != 0) {
        words[BYTES_SENT][cell] = node.bytesSent;
        words[BYTES_RECEIVED][cell] = node.bytesReceived;
        withBytes = cell + 1;
      }
      if (id <= tree.lastEstimated) {
        withEstimates = cell + 1;
      }
    }
    lastVisited = likeLast ? lastVisited : visited;
    List<Column> columns = new ArrayList<>();
    for (MetricDef metric : MetricDef.RECORDED) {
      int index = columns.size();
      boolean isTime = metric.kind() != MetricDef.Kind.LONG_SUM;
      int extent = index == BYTES_SENT || index == BYTES_RECEIVED ? withBytes : cells;
      columns.add(
          new Column(metric.kind(), isTime ? toSeconds(words[index]) : words[index], extent));
    }
    for (int cell = 0; cell < cells; cell++) {
      if (words[VISITS][cell] == 0
          || tree.nodes[nodes[cell]].counted
          || (withCaptures && recorder.captures.isValue(nodes[cell]))) {
        words[MIN_TIME][cell] = MetricDef.MIN_TIME.kind().neutral(0);
        words[MAX_TIME][cell] = MetricDef.MAX_TIME.kind().neutral(0);
      }
    }
    boolean rootTwice = cells > 1 && nodes[0] == 0 && nodes[1] == 0;
    List<Column> estimates = estimates(tree, nodes, rootTwice ? 1 : 0, withEstimates);
    for (int cell = 0; tree.size > tree.recorded && cell < cells; cell++) {
      // The recorder may have given this id to a node of its own by now.
      nodes[cell] = nodes[cell] < tree.recorded ? nodes[cell] : Recorder.NOT_IN_TREE;
    }
    if (rootTwice) {
      // The root node fills two cells, and what was charged to it belongs to THREADS.
      nodes[0] = Recorder.NOT_IN_TREE;
    }
    columns.addAll(recorder.meter().columns(nodes));
    columns.addAll(estimates);
    if (withCaptures) {
      columns.addAll(recorder.captures.columns(nodes));
    }
    return new LocationValues(lastVisited, columns);
  }

  private List<Column> estimates(TreeReading tree, int[] nodes, int firstCell, int extent) {
    // Strategies only read a thread's columns, so those without values share one array.
    long[] zeros = new long[tree.estimates.length == 0 ? 0 : nodes.length];
    List<Column> columns = new ArrayList<>();
    for (MetricDef metric : estimator.metrics()) {
      long[] byNode = tree.estimates[columns.size()];
      long[] words = byNode == null ? zeros : new long[nodes.length];
      for (int cell = firstCell; byNode != null && cell < extent; cell++) {
        words[cell] = byNode[nodes[cell]];
      }
      columns.add(new Column(metric.kind(), words, byNode == null ? 0 : extent));
    }
    return columns;
  }

  /** Turns nanoseconds into the bits of seconds, in place. */
  private static long[] toSeconds(long[] words) {
    for (int i = 0; i < words.length; i++) {
      words[i] = Double.doubleToRawLongBits(words[i] / NANOS_PER_SECOND);
    }
    return words;
  }

  /** Pairs of (call path, node) in ascending order. */
  private long[] pathsWithNodes(TreeReading tree, boolean initial, int otherRoot) {
    int[] pathOfNode = new int[tree.size];
    long[] keys = new long[tree.size];
    pathOfNode[0] = initial ? CallPaths.ROOT : paths.child(CallPaths.ROOT, RegionDef.THREADS);
    // Another thread's root node fills two cells, THREADS and the root, whose pair is 0.
    int first = initial || otherRoot != 0 ? 0 : 1;
    long[] pairs = new long[first + tree.size];
    pairs[first] = (long) pathOfNode[0] << 32;
    boolean ascending = true;
    boolean[] unused = tree.onlyInPauses();
    int cells = first + 1;
    for (int id = 1; id < tree.size; id++) {
      Node node = tree.nodes[id];
      int caller = pathOfNode[node.parent];
      if (unused != null && unused[id] && id != otherRoot) {
        pathOfNode[id] = caller;
        keys[id] = -1;
        ascending = false;
        continue;
      }
      keys[id] = (long) caller << 32 | node.region;
      if (id == otherRoot && !initial) {
        pathOfNode[id] = CallPaths.ROOT;
      } else if (id < lastKeys.length && lastKeys[id] == keys[id]) {
        pathOfNode[id] = lastPaths[id];
      } else {
        int region = pathRegion(node.region);
        pathOfNode[id] = paths.child(caller, region, pathParameters.get(node.region));
      }
      pairs[cells++] = (long) pathOfNode[id] << 32 | id;
      ascending &= pathOfNode[id] > pathOfNode[id - 1];
    }
    lastKeys = keys;
    lastPaths = pathOfNode;
    if (!ascending) {
      pairs = Arrays.copyOf(pairs, cells);
      Arrays.sort(pairs);
    }
    return pairs;
  }

  private static int columnOf(MetricDef metric) {
    return MetricDef.indexOf(MetricDef.RECORDED, metric.name());
  }

  private int pathRegion(int region) {
    if (region >= pathRegions.length) {
      pathRegions = Arrays.copyOf(pathRegions, region * 2);
      pathParameters.addAll(Collections.nCopies(region * 2 - pathParameters.size(), List.of()));
    }
    if (pathRegions[region] == 0) {
      pathParameters.set(region, regions.parametersOf(region));
      pathRegions[region] = paths.define(regions.get(region));
    }
    return pathRegions[region];
  }
}
