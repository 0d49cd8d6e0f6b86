package io.codaprof.internal.sampling;

import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.TreeReading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives time to nodes whose visits were only counted. A timed node shares its own time with the
 * counted ones below it, by the ticks that found the thread in each, and keeps its total.
 */
final class CountedTime {
  private CountedTime() {}

  static void addTo(TreeReading tree, ThreadEstimates thread, boolean initial) {
    Map<Node, List<NodeEstimates>> byCaller = new HashMap<>();
    for (NodeEstimates each : thread.nodes.values()) {
      if (each.node.isCounted() && tree.has(each.node)) {
        Node caller = each.node;
        while (caller.isCounted()) {
          caller = caller.caller();
        }
        List<NodeEstimates> counted = byCaller.getOrDefault(caller, new ArrayList<>());
        counted.add(each);
        byCaller.put(caller, counted);
      }
    }
    for (Map.Entry<Node, List<NodeEstimates>> each : byCaller.entrySet()) {
      Node caller = each.getKey();
      NodeEstimates own = thread.nodes.getOrDefault(caller, new NodeEstimates(caller));
      share(tree, own, each.getValue(), caller.id != 0 || initial);
    }
  }

  /** The root of a thread other than the initial one has no measured time to share. */
  private static void share(
      TreeReading tree, NodeEstimates caller, List<NodeEstimates> counted, boolean measured) {
    int ticks = caller.ticks;
    double ticked = caller.tickedNanos();
    double nanos = (double) tree.ownNanos(caller.node.id);
    for (NodeEstimates each : counted) {
      ticks += each.ticks;
      ticked += each.tickedNanos();
      nanos += (double) tree.ownNanos(each.node.id);
    }
    boolean fits = measured && ticked > 0 && (ticks >= Graft.ENOUGH_TICKS || ticked > nanos);
    double fit = fits ? nanos / ticked : 1;
    for (NodeEstimates each : counted) {
      // What it has is from the visits that were still timed.
      long lacking = (long) (fit * each.tickedNanos()) - tree.ownNanos(each.node.id);
      long room = measured ? tree.ownNanos(caller.node.id) : Long.MAX_VALUE;
      tree.addEstimatedTime(each.node, caller.node, Math.max(0, Math.min(lacking, room)));
    }
  }
}
