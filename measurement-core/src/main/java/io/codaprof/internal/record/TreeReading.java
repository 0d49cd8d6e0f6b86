package io.codaprof.internal.record;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A consistent copy of a recorder's values, taken while its thread may still run. Open visits end
 * at the moment they are read. The arrays are indexed by node id.
 */
public final class TreeReading {
  private static final int ROOM_FOR_INFERRED = 16;

  Node[] nodes;
  int size;

  /** The nodes from here on stand for samples, and are not in the recorder's tree. */
  final int recorded;

  long[] visits;
  long[] inclusive;
  long[] inCallees;
  long[] shortest;
  long[] longest;

  /** One node's value of a metric of the {@link Estimator}: a long, or the bits of a double. */
  record Estimate(int metric, int node, long bits) {}

  final List<Estimate> estimates = new ArrayList<>();

  /** The node that holds tasks from the other half of the call tree, or 0. */
  int otherRoot;

  private final Recorder recorder;
  private final boolean hasPauses;

  /** The latest event of a top-level region. */
  final long lastEvent;

  TreeReading(Recorder recorder) {
    this.recorder = recorder;
    // The samples first, so that their nodes are among those that are read.
    List<ThresholdSamples.Count> samples = recorder.samples.all();
    recorded = recorder.size;
    size = recorded + samples.size();
    nodes = Arrays.copyOf(recorder.nodes, size + ROOM_FOR_INFERRED);
    for (int id = recorded; id < size; id++) {
      ThresholdSamples.Count count = samples.get(id - recorded);
      nodes[id] = new Node(recorder, id, count.node(), count.region());
      nodes[id].visits = count.samples();
      nodes[id].lastEvent = recorder.firstEvent;
    }
    visits = new long[nodes.length];
    inclusive = new long[nodes.length];
    inCallees = new long[nodes.length];
    shortest = new long[nodes.length];
    longest = new long[nodes.length];
    synchronized (recorder.pauses) {
      ThreadPauses.Values[] kept = recorder.pauses.read(recorded);
      hasPauses = kept != null;
      lastEvent = readAll(kept);
    }
    recorder.frozenAt = lastEvent;
  }

  /** Callees first: time only grows, so a caller that is read later contains them. */
  private long readAll(ThreadPauses.Values @Nullable [] kept) {
    long latest = recorder.firstEvent;
    for (int id = size - 1; id > 0; id--) {
      Node node = nodes[id];
      long event = read(node);
      if (kept != null && id < recorded) {
        take(id, kept[id]);
      }
      inCallees[node.parent] += inclusive[id];
      latest = event - latest > 0 ? event : latest;
      if (node.region == RegionTable.OTHER_ROOT) {
        otherRoot = id;
      }
    }
    return latest;
  }

  /** Whether the node was in the tree when that was read. */
  public boolean has(Node node) {
    return node.id < recorded;
  }

  /** The time of a node without its callees, inferred ones too. */
  public long ownNanos(int node) {
    return inclusive[node] - inCallees[node];
  }

  /**
   * Adds a node without visits, whose inclusive time comes out of its parent's own. Returns its id.
   */
  public int addInferred(int parent, int region, long nanos) {
    if (size == visits.length) {
      grow(size + size / 4 + ROOM_FOR_INFERRED);
    }
    nodes[size] = new Node(recorder, size, parent, region);
    inclusive[size] = nanos;
    inCallees[parent] += nanos;
    return size++;
  }

  /** Moves time into a counted node, out of the own time of that caller further up. */
  public void addEstimatedTime(Node node, Node timedCaller, long nanos) {
    for (int id = node.id; id != timedCaller.id; id = nodes[id].parent) {
      inclusive[id] += nanos;
      inCallees[nodes[id].parent] += nanos;
    }
  }

  /** Whether pauses hide all that the thread has done. */
  boolean isAllInPauses() {
    boolean all = hasPauses && recorder.hasNothingButNodes();
    for (int id = 1; all && id < size; id++) {
      all = visits[id] == 0 && inclusive[id] == 0;
    }
    return all;
  }

  /** By node, whether only pauses have seen it and its callees. Null if there were no pauses. */
  boolean @Nullable [] onlyInPauses() {
    if (!hasPauses) {
      return null;
    }
    boolean[] unused = new boolean[size];
    Arrays.fill(unused, 1, recorded, true);
    for (int id = size - 1; id > 0; id--) {
      unused[id] &= visits[id] == 0 && inclusive[id] == 0;
      unused[nodes[id].parent] &= unused[id];
    }
    return unused;
  }

  public void setEstimate(int metric, int node, long bits) {
    estimates.add(new Estimate(metric, node, bits));
  }

  private void grow(int length) {
    nodes = Arrays.copyOf(nodes, length);
    visits = Arrays.copyOf(visits, length);
    inclusive = Arrays.copyOf(inclusive, length);
    inCallees = Arrays.copyOf(inCallees, length);
    shortest = Arrays.copyOf(shortest, length);
    longest = Arrays.copyOf(longest, length);
  }

  private void take(int id, ThreadPauses.Values values) {
    values.endVisit();
    inclusive[id] = Math.max(values.nanos, inCallees[id]);
    visits[id] = Math.max(values.visits, inclusive[id] > 0 && !nodes[id].borrowed ? 1 : 0);
    longest[id] = Math.min(values.longest, inclusive[id]);
    shortest[id] = Math.min(values.shortest, longest[id]);
  }

  /** Returns the time of the node's last event. */
  private long read(Node node) {
    int id = node.id;
    long clock = node.clock;
    long event = node.lastEvent;
    long min = node.shortest;
    long max = node.longest;
    if (NodeTime.isRunning(clock)) {
      long now = System.nanoTime();
      min = Math.min(min, Math.max(0, now - event));
      max = Math.max(max, now - event);
      event = now;
    }
    // The bounds matter only where the owner was between two stores of one event.
    // No Math.min or max: calls are slow in the cold JVM that this runs in.
    long count = node.visits;
    long nanos = NodeTime.inclusiveNanos(clock, event);
    visits[id] = count < 1 && !node.borrowed ? 1 : count;
    inclusive[id] = nanos < inCallees[id] ? inCallees[id] : nanos;
    longest[id] = max < inclusive[id] ? max : inclusive[id];
    shortest[id] = min < longest[id] ? min : longest[id];
    return event;
  }
}
