package io.codaprof.internal.record;

import io.codaprof.internal.DontInline;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rank's pauses out of one thread's tree. The thread records during a pause as ever, so
 * that regions stay balanced and the hot path needs no test. At its first boundary in a pause it
 * saves the values of its nodes, and at the first one after it puts them back. Until then its open
 * nodes have not changed, so it does not matter how late that is.
 *
 * <p>The monitor keeps a freeze from reading the tree during such a change.
 */
final class ThreadPauses {
  /** The values of one node, as if its open visit had ended. */
  static final class Values {
    long visits;
    long nanos;

    /** Of the visits that have ended. */
    long shortest = Long.MAX_VALUE;

    long longest;

    /** How long the open visit has lasted, or -1. */
    long lasted = -1;

    void endVisit() {
      if (lasted >= 0) {
        shortest = Math.min(shortest, lasted);
        longest = Math.max(longest, lasted);
        lasted = -1;
      }
    }
  }

  private final Recorder recorder;
  private final PauseSwitch rank;

  /** The state that the tree stands for. */
  private PauseSwitch.State seen = PauseSwitch.NEVER_PAUSED;

  /** By node, while {@link #seen} is a pause: the values when the thread noticed it, and when. */
  private Values[] saved = {};

  private long savedAt;

  ThreadPauses(Recorder recorder, PauseSwitch rank) {
    this.recorder = recorder;
    this.rank = rank;
  }

  /** Makes the thread follow the rank's pauses at its next boundary. Any thread may call it. */
  void noteSwitch() {
    recorder.switched = true;
    recorder.nextInstant = recorder.firstEvent;
  }

  /** Brings the tree to the rank's present state. Owner only. */
  @DontInline
  void follow(long now) {
    try {
      recorder.switched = false;
      restore(now);
    } catch (OutOfMemoryError | StackOverflowError noRoom) {
      // The next boundary tries again. There may be no stack for a call.
      recorder.switched = true;
      recorder.nextInstant = recorder.firstEvent;
    }
  }

  /** The length of the rank's pauses so far. */
  long nanos() {
    return rank.pausedNanos();
  }

  private synchronized void restore(long now) {
    PauseSwitch.State state = rank.state;
    if (state.equals(seen)) {
      return;
    }
    Recorder.reserveStack(16);
    Node[] nodes = recorder.nodes;
    Values[] kept = values(state, now, recorder.size);
    for (int id = 1; id < kept.length; id++) {
      nodes[id].restore(kept[id], now);
    }
    saved = state.paused() ? kept : new Values[0];
    savedAt = now;
    seen = state;
  }

  /** The values without pauses, or null if there were none. The caller holds the monitor. */
  Values @Nullable [] read(int size) {
    return rank.wasEverPaused() ? values(rank.state, System.nanoTime(), size) : null;
  }

  private Values[] values(PauseSwitch.State state, long now, int size) {
    long pausedNanos = state.pausedNanos(now) - seen.pausedNanos(savedAt);
    Node[] nodes = recorder.nodes;
    Values[] all = Arrays.copyOf(saved, size);
    for (int id = 1; id < size; id++) {
      all[id] =
          seen.paused()
              ? afterPause(
                  nodes[id], all[id], Math.max(0, now - savedAt - pausedNanos), !state.equals(seen))
              : beforePause(nodes[id], pausedNanos, now);
    }
    return all;
  }

  private static Values beforePause(Node node, long pausedNanos, long now) {
    Values values = new Values();
    long clock = node.clock;
    values.visits = node.visits;
    values.nanos = NodeTime.inclusiveNanos(clock, now);
    values.shortest = node.shortest;
    values.longest = node.longest;
    if (NodeTime.isRunning(clock)) {
      long lasted = Math.max(0, now - node.lastEvent);
      long leftOut = Math.min(pausedNanos, lasted);
      values.nanos -= leftOut;
      values.lasted = lasted - leftOut;
    }
    return values;
  }

  /** A visit that began in the pause counts if it is still open at the end of that. */
  private static Values afterPause(
      Node node, @Nullable Values before, long recordedNanos, boolean over) {
    Values values = new Values();
    if (before != null) {
      values.visits = before.visits;
      values.nanos = before.nanos;
      values.shortest = before.shortest;
      values.longest = before.longest;
      values.lasted = before.lasted;
    }
    boolean running = NodeTime.isRunning(node.clock);
    boolean visitedAgain = node.visits != values.visits;
    if (visitedAgain || !running) {
      values.endVisit();
    }
    if (over && visitedAgain && (running || node.untimed)) {
      values.visits++;
    }
    if (over && running) {
      values.nanos += recordedNanos;
      values.lasted = Math.max(0, values.lasted) + recordedNanos;
    }
    return values;
  }
}
