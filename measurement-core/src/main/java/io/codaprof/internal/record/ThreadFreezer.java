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
import org.jspecify.annotations.Nullable;

/** Turns recorders into thread profiles over the call paths of their process. Not thread-safe. */
final class ThreadFreezer {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final long NO_MINIMUM = MetricDef.MIN_TIME.kind().neutral(0);
  private static final long NO_MAXIMUM = MetricDef.MAX_TIME.kind().neutral(0);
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

  /** Null for a further thread that has only worked during pauses. */
  @Nullable ThreadProfile freeze(Recorder recorder, boolean initial, boolean withCaptures) {
    boolean running = recorder.owner.isAlive();
    TreeReading tree = new TreeReading(recorder);
    if (!initial && tree.isAllInPauses()) {
      return null;
    }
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
    int otherRoot = tree.otherRoot;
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

  // Loops over nodes use bare arrays, since a cold JVM pays dearly for every call in them.
  private LocationValues values(
      Recorder recorder, TreeReading tree, long[] pathAndNode, boolean withCaptures) {
    int cells = pathAndNode.length;
    int[] nodes = new int[cells];
    long[][] words = new long[MetricDef.RECORDED.size()][];
    for (int column : new int[] {VISITS, TIME, MIN_TIME, MAX_TIME}) {
      words[column] = new long[cells];
    }
    // Strategies only read a thread's columns, so those without values share one array.
    long[] zeros = new long[cells];
    int[] withBytes =
        fill(words, nodes, tree, pathAndNode, withCaptures ? recorder.captures : null);
    words[BYTES_SENT] = withBytes.length == 0 ? zeros : new long[cells];
    words[BYTES_RECEIVED] = withBytes.length == 0 ? zeros : new long[cells];
    for (int cell : withBytes) {
      words[BYTES_SENT][cell] = tree.nodes[nodes[cell]].bytesSent;
      words[BYTES_RECEIVED][cell] = tree.nodes[nodes[cell]].bytesReceived;
    }
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < words.length; index++) {
      boolean isBytes = index == BYTES_SENT || index == BYTES_RECEIVED;
      columns.add(
          new Column(
              MetricDef.RECORDED.get(index).kind(), words[index], isBytes ? withBytes : null));
    }
    for (int id = tree.recorded; id < tree.size; id++) {
      // The recorder may have given this id to a node of its own by now.
      nodes[cellOf(id, pathAndNode)] = Recorder.NOT_IN_TREE;
    }
    if (cells > 1 && nodes[0] == 0 && nodes[1] == 0) {
      // The root node fills two cells, and what was charged to it belongs to THREADS.
      nodes[0] = Recorder.NOT_IN_TREE;
    }
    columns.addAll(recorder.meter().columns(nodes));
    columns.addAll(estimates(tree, pathAndNode, zeros));
    if (withCaptures) {
      columns.addAll(recorder.captures.columns(nodes));
    }
    return new LocationValues(lastVisited, columns);
  }

  /** Gives each cell its call path, node, visits and times, and returns the cells with bytes. */
  private int[] fill(
      long[][] words,
      int[] nodes,
      TreeReading tree,
      long[] pathAndNode,
      @Nullable Captures captures) {
    int cells = nodes.length;
    int[] visited = new int[cells];
    long[] visits = words[VISITS];
    long[] time = words[TIME];
    long[] shortest = words[MIN_TIME];
    long[] longest = words[MAX_TIME];
    int[] withBytes = new int[cells];
    int found = 0;
    boolean likeLast = lastVisited.length == cells;
    for (int cell = 0; cell < cells; cell++) {
      int id = (int) pathAndNode[cell];
      Node node = tree.nodes[id];
      nodes[cell] = id;
      visited[cell] = (int) (pathAndNode[cell] >> 32);
      likeLast = likeLast && lastVisited[cell] == visited[cell];
      visits[cell] = tree.visits[id];
      time[cell] = seconds(tree.inclusive[id] - tree.inCallees[id]);
      boolean untimed =
          visits[cell] == 0 || node.counted || (captures != null && captures.isValue(id));
      shortest[cell] = untimed ? NO_MINIMUM : seconds(tree.shortest[id]);
      longest[cell] = untimed ? NO_MAXIMUM : seconds(tree.longest[id]);
      if ((node.bytesSent | node.bytesReceived) != 0) {
        withBytes[found++] = cell;
      }
    }
    lastVisited = likeLast ? lastVisited : visited;
    return Arrays.copyOf(withBytes, found);
  }

  private static long seconds(long nanos) {
    return Double.doubleToRawLongBits(nanos / NANOS_PER_SECOND);
  }

  /** Samples reach few nodes, so these columns list their cells. */
  private List<Column> estimates(TreeReading tree, long[] pathAndNode, long[] zeros) {
    List<MetricDef> metrics = estimator.metrics();
    long[][] words = new long[metrics.size()][];
    int[][] filled = new int[words.length][];
    int[] counts = new int[words.length];
    for (TreeReading.Estimate each : tree.estimates) {
      int cell = cellOf(each.node(), pathAndNode);
      int metric = each.metric();
      if (cell < 0 || each.bits() == 0) {
        continue;
      }
      if (words[metric] == null) {
        words[metric] = new long[zeros.length];
        filled[metric] = new int[Math.min(zeros.length, tree.estimates.size())];
      }
      if (words[metric][cell] == 0) {
        filled[metric][counts[metric]++] = cell;
      }
      words[metric][cell] = each.bits();
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < words.length; i++) {
      MetricDef.Kind kind = metrics.get(i).kind();
      columns.add(
          counts[i] == 0
              ? new Column(kind, zeros, new int[0])
              : new Column(kind, words[i], Arrays.copyOf(filled[i], counts[i])));
    }
    return columns;
  }

  /** The cell of a node of the thread at hand. Negative if only pauses have seen it. */
  private int cellOf(int node, long[] pathAndNode) {
    return Arrays.binarySearch(pathAndNode, (long) lastPaths[node] << 32 | node);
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
