package io.codaprof.internal.record;

import java.util.Arrays;
import java.util.List;

/**
 * A consistent copy of a recorder's values, taken while its thread may still run. Open visits end
 * at the moment they are read. The arrays are indexed by node id.
 */
final class TreeReading {
  final Node[] nodes;
  final int size;
  final long[] visits;
  final long[] inclusive;
  final long[] inCallees;
  final long[] shortest;
  final long[] longest;

  /** The latest event of a top-level region. */
  final long lastEvent;

  TreeReading(Recorder recorder) {
    // The samples first, so that their nodes are among those that are read.
    List<ThresholdSamples.Count> samples = recorder.samples.all();
    int recorded = recorder.size;
    size = recorded + samples.size();
    nodes = samples.isEmpty() ? recorder.nodes : Arrays.copyOf(recorder.nodes, size);
    for (int id = recorded; id < size; id++) {
      ThresholdSamples.Count count = samples.get(id - recorded);
      nodes[id] = new Node(recorder, id, count.node(), count.region());
      nodes[id].visits = count.samples();
      nodes[id].lastEvent = recorder.firstEvent;
    }
    visits = new long[size];
    inclusive = new long[size];
    inCallees = new long[size];
    shortest = new long[size];
    longest = new long[size];
    long latest = recorder.firstEvent;
    // Callees first: time only grows, so a caller that is read later contains them.
    for (int id = size - 1; id > 0; id--) {
      long event = read(nodes[id]);
      inCallees[nodes[id].parent] += inclusive[id];
      latest = event - latest > 0 ? event : latest;
    }
    lastEvent = latest;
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
