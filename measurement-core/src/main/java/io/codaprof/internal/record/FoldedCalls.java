package io.codaprof.internal.record;

import io.codaprof.internal.profile.TimeClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one thread beyond the limits of depth and memory. They share a sink, a COLLAPSE or
 * OVERFLOW node. MPI, waiting and I/O must keep their class, so while the innermost call is one of
 * these, time passes in a leaf below the sink. Owner only.
 */
final class FoldedCalls {
  private final Recorder recorder;
  private final RecordingContext context;

  /** The scope of every call but the outermost, whose scope is the sink. */
  final Node innerScope;

  /** The regions that are open in the current sink, outermost first. */
  private int[] open = {};

  private int count;

  FoldedCalls(Recorder recorder, RecordingContext context) {
    this.recorder = recorder;
    this.context = context;
    innerScope = Node.outsideTree(recorder);
  }

  /** Enters the sink with its outermost call. */
  Node begin(Node sink, int region) {
    count = 0;
    makeRoom();
    Node timed = nodeOfVisit(sink, region);
    recorder.open(sink);
    open[count++] = region;
    moveTo(sink, timed);
    return sink;
  }

  /** Enters a call inside the current sink. */
  Node enter(int region) {
    Recorder.reserveStack(count < 32 ? 0 : 32);
    makeRoom();
    if (++innerScope.visits % Node.WINDOW == 0) {
      // These calls yield no time of their own, so measuring them is all cost.
      recorder.report(region, 0, false);
    }
    Node sink = sink();
    moveTo(sink, nodeOfVisit(sink, region));
    open[count++] = region;
    return innerScope;
  }

  /** Leaves the innermost call, unless that is the outermost. */
  void exitInner() {
    if (count > 1 && recorder.currentNode().folded) {
      keep(count - 1);
    }
  }

  /** Leaves the innermost call of this region, and says whether there was one. */
  boolean exit(int region) {
    for (int i = count - 1; i >= 0; i--) {
      if (open[i] == region) {
        for (int inner = count - 1; inner > i; inner--) {
          context.misuse.leftOpen(open[inner], region);
        }
        keep(i);
        return true;
      }
    }
    return false;
  }

  int outermost() {
    return open[0];
  }

  /** Leaves all calls but this many, and with the last of them the sink. */
  void keep(int calls) {
    Node sink = sink();
    Node timed = calls == 0 ? sink : timedNode(sink, open[calls - 1]);
    if (moveTo(sink, timed)) {
      timed.visits--; // The visit goes on.
    }
    if (calls == 0) {
      recorder.leave(sink);
    }
    count = calls;
  }

  /** Replaces the open regions, and returns the old ones. */
  int[] swap(int[] regions) {
    int[] before = Arrays.copyOf(open, count);
    open = regions;
    count = regions.length;
    return before;
  }

  private Node sink() {
    Node node = recorder.currentNode();
    return node.isSink() ? node : node.caller();
  }

  /** Returns whether a leaf was entered. */
  private boolean moveTo(Node sink, Node timed) {
    Node now = recorder.currentNode();
    if (now != sink) {
      recorder.leave(now);
    }
    if (timed != sink) {
      recorder.open(timed);
    }
    return timed != sink;
  }

  /** As {@link #timedNode}, for a visit that begins. */
  private Node nodeOfVisit(Node sink, int region) {
    Node timed = timedNode(sink, region);
    if (timed.region != region) {
      context.regions.noteFolded(region);
    }
    return timed;
  }

  private Node timedNode(Node sink, int region) {
    TimeClass timeClass = context.regions.classOf(region);
    if (timeClass == TimeClass.COMPUTATION) {
      return sink;
    }
    int standIn = RegionTable.standIn(timeClass);
    Node leaf = leafOf(sink, region);
    if (leaf == null && recorder.pay(context.budget.tryTakeReserve(recorder.nodeBytes()))) {
      return recorder.add(sink.id, region, true);
    }
    leaf = leaf != null ? leaf : leafOf(sink, standIn);
    if (leaf == null) {
      context.budget.add(recorder.nodeBytes());
      recorder.pay(true);
      return recorder.add(sink.id, standIn, true);
    }
    return leaf;
  }

  private static @Nullable Node leafOf(Node sink, int region) {
    Node leaf = sink.firstCallee;
    while (leaf != null && leaf.region != region) {
      leaf = leaf.nextSibling;
    }
    return leaf;
  }

  private void makeRoom() {
    if (count == open.length) {
      open = Arrays.copyOf(open, Math.max(16, count * 2));
    }
  }
}
