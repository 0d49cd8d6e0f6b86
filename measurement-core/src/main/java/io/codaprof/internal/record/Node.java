package io.codaprof.internal.record;

import io.codaprof.Region;
import org.jspecify.annotations.Nullable;

/**
 * One call path of one thread. A call path is open at most once at a time, so the node is also the
 * scope of its visit, and entering allocates nothing. {@link Recorder} says who may touch it.
 */
public final class Node extends NodeTime implements Region.Scope {
  /** How many visits are summed up for whoever watches the cost of measuring. A power of two. */
  public static final int WINDOW = 256;

  /** In place of the length of a visit that is only counted. */
  private static final long UNTIMED = Long.MIN_VALUE;

  final Recorder recorder;
  public final int id;
  public final int parent;
  public final int region;

  long visits;

  /** When the thread first came here. */
  long created;

  long bytesSent;
  long bytesReceived;
  @Nullable Node firstCallee;
  @Nullable Node nextSibling;

  /** Whether the same region is open further up. */
  boolean recursive;

  /** Whether it is a sink of {@link FoldedCalls}, or a leaf that they keep below one. */
  boolean folded;

  /** Whether it leads to tasks of another thread, and so may have time without a visit. */
  boolean borrowed;

  /** Whether its open visit is only counted, so that no meter knows of it. */
  boolean untimed;

  /** Whether any visit was only counted, so that its clock lacks time. */
  boolean counted;

  /** The time up to the end of the last window, in the units of {@link #clock}. */
  private long windowStart;

  Node(Recorder recorder, int id, int parent, int region) {
    this.recorder = recorder;
    this.id = id;
    this.parent = parent;
    this.region = region;
  }

  /** A scope that stands for no call path. */
  static Node outsideTree(Recorder recorder) {
    return new Node(recorder, Recorder.NOT_IN_TREE, Recorder.NOT_IN_TREE, Recorder.NOT_IN_TREE);
  }

  public boolean isSink() {
    return region == RegionTable.COLLAPSE || region == RegionTable.OVERFLOW;
  }

  @Override
  public void close() {
    recorder.exit(this);
  }

  /** The thread is at a boundary of this node, and has been in that one since the last. */
  public void checkInstants(long now, int since) {
    if (now - recorder.nextInstant >= 0) {
      try {
        recorder.passInstants(now, since);
      } catch (StackOverflowError e) {
        // The boundary must not be lost. The next one tries again.
      }
    }
  }

  /** Whether the visit that was just closed completes a window. */
  public boolean endsWindow() {
    return (visits & (WINDOW - 1)) == 0 && id > 0 && !counted;
  }

  /**
   * The time of the window that has just ended. Inside a recursion it leaves the callees out, which
   * would count once for every level and make tiny visits seem long.
   */
  public long takeWindowNanos() {
    long total = clock;
    for (Node callee = recursive ? firstCallee : null;
        callee != null;
        callee = callee.nextSibling) {
      total -= callee.clock;
    }
    long nanos = (total - windowStart) >> 1;
    windowStart = total;
    return nanos;
  }

  /** Hands the window that has just ended to the region's listener, unless the node calls MPI. */
  public void reportWindow() {
    long nanos = takeWindowNanos();
    if (!mostlyCallsMpi()) {
      recorder.report(region, nanos, hasCallees());
    }
  }

  /** Then its probes cost little beside those calls, and it tells which messages they are. */
  private boolean mostlyCallsMpi() {
    long calls = 0;
    for (Node callee = firstCallee; callee != null; callee = callee.nextSibling) {
      if (recorder.isMpi(callee.region)) {
        calls += callee.visits;
      }
    }
    return 2 * calls > visits;
  }

  /** With {@link #nextSibling}, the callees. Any thread may ask. */
  public @Nullable Node firstCallee() {
    return firstCallee;
  }

  public @Nullable Node nextSibling() {
    return nextSibling;
  }

  /** Whether the thread can have been here at this time, as far as first and last visit tell. */
  public boolean mayHaveBeenOpenAt(long time) {
    return time - created >= 0 && (counted || isRunning(clock) || lastEvent - time >= 0);
  }

  /** About the time without callees so far. Any thread may ask. */
  public long ownNanos(long now) {
    long nanos = inclusiveNanos(clock, now);
    for (Node callee = firstCallee; callee != null; callee = callee.nextSibling) {
      nanos -= inclusiveNanos(callee.clock, now);
    }
    return nanos;
  }

  /** Takes values that lack a pause. The clock runs on if the visit is open. */
  void restore(ThreadPauses.Values values, long now) {
    windowStart += 2 * (values.nanos - inclusiveNanos(clock, now));
    visits = values.visits;
    shortest = values.shortest;
    longest = values.longest;
    boolean running = isRunning(clock);
    clock = 2 * values.nanos + (running ? 1 - 2 * now : 0);
    lastEvent = running ? now - Math.max(0, values.lasted) : lastEvent;
  }

  /** Whether the open visit is only counted. */
  public boolean isUntimed() {
    return untimed;
  }

  /** Whether any visit was only counted. */
  public boolean isCounted() {
    return counted;
  }

  /** This open node, or else the nearest caller whose visit is timed. */
  public Node nearestTimed() {
    Node node = this;
    while (node.untimed) {
      node = node.caller();
    }
    return node;
  }

  /** Stops the clock for a jump, and returns what {@link #comeBack} needs. */
  public long jumpAway(long now) {
    long lasted = untimed ? UNTIMED : suspend(now);
    untimed = false;
    return lasted;
  }

  /** Goes on after a jump with a visit that has lasted this long. */
  public void comeBack(long now, long lasted) {
    untimed = lasted == UNTIMED;
    if (!untimed) {
      start(now, lasted);
    }
  }

  public boolean isBorrowed() {
    return borrowed;
  }

  public boolean hasCallees() {
    return firstCallee != null;
  }

  /** The node that called this one. Not for the root. */
  public Node caller() {
    return recorder.nodes[parent];
  }
}
