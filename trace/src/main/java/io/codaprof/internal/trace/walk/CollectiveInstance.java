package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.TraceEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One collective over all its members, each of which is named by its place in the communicator. */
public final class CollectiveInstance {
  private static final long NOT_YET = -1;

  /** The ranks that cannot end it before more have begun. */
  final List<RankWalk> waiting = new ArrayList<>(0);

  /** How many collectives the communicator had before. */
  final long sequence;

  private final long id;
  private final TraceEvent.Operation operation;
  private final TracedCommunicator communicator;
  private final int root;
  private final @Nullable TracedThread[] threads;
  private final int[] paths;
  private final long[] enterTimes;
  private final long[] endTimes;

  /** For a scan: the latest enter below each place. */
  private final long[] latestBelow;

  private int last = -1;

  // Below these places, all members have begun or ended it, or never will.
  private int begunBelow;
  private int endedBelow;

  CollectiveInstance(
      long id,
      long sequence,
      TraceEvent.Operation operation,
      TracedCommunicator communicator,
      int root) {
    this.id = id;
    this.sequence = sequence;
    this.operation = operation;
    this.communicator = communicator;
    this.root = root;
    threads = new TracedThread[communicator.size()];
    paths = new int[threads.length];
    enterTimes = new long[threads.length];
    endTimes = new long[threads.length];
    Arrays.fill(endTimes, NOT_YET);
    latestBelow = new long[operation == TraceEvent.Operation.SCAN ? threads.length + 1 : 0];
  }

  /** Counts the collectives of the trace from 0. */
  public long id() {
    return id;
  }

  public TraceEvent.Operation operation() {
    return operation;
  }

  public TracedCommunicator communicator() {
    return communicator;
  }

  public int root() {
    return root;
  }

  /** The place that has entered last so far. */
  public int last() {
    return last;
  }

  public boolean hasBegun(int place) {
    return threads[place] != null;
  }

  public TracedThread thread(int place) {
    return Objects.requireNonNull(threads[place]);
  }

  public int path(int place) {
    return paths[place];
  }

  public long entered(int place) {
    return enterTimes[place];
  }

  public boolean hasEnded(int place) {
    return endTimes[place] != NOT_YET;
  }

  public long endTime(int place) {
    return endTimes[place];
  }

  /** Returns whether that may let a waiting member go on. */
  boolean begin(int place, TracedThread thread, boolean[] over) {
    threads[place] = thread;
    paths[place] = thread.path();
    enterTimes[place] = thread.entered();
    last = last < 0 || enterTimes[place] >= enterTimes[last] ? place : last;
    int before = begunBelow;
    skipBegun(over);
    return place == root
        || begunBelow == threads.length
        || (latestBelow.length > 0 && begunBelow > before);
  }

  void end(int place, long time) {
    endTimes[place] = time;
  }

  /**
   * Whether all that the member needs have begun, or never will.
   *
   * @param over by world rank, whether its log has ended
   */
  boolean canEnd(int place, boolean[] over) {
    skipBegun(over);
    return switch (operation) {
      case BROADCAST, SCATTER, SCATTERV -> hasBegun(root) || over[communicator.worldRank(root)];
      case GATHER, GATHERV, REDUCE -> place != root || begunBelow == threads.length;
      case SCAN -> begunBelow >= place;
      default -> begunBelow == threads.length;
    };
  }

  /** When the last of those that the member needs entered. */
  long earliestEnd(int place) {
    return switch (operation) {
      case BROADCAST, SCATTER, SCATTERV -> enterTimes[root];
      case GATHER, GATHERV, REDUCE -> place == root ? enterTimes[last] : 0;
      case SCAN -> latestBelow[Math.min(place, begunBelow)];
      default -> enterTimes[last];
    };
  }

  boolean isDone(boolean[] over) {
    while (endedBelow < threads.length
        && (hasEnded(endedBelow) || over[communicator.worldRank(endedBelow)])) {
      endedBelow++;
    }
    return endedBelow == threads.length;
  }

  private void skipBegun(boolean[] over) {
    while (begunBelow < threads.length
        && (hasBegun(begunBelow) || over[communicator.worldRank(begunBelow)])) {
      if (latestBelow.length > 0) {
        latestBelow[begunBelow + 1] = Math.max(latestBelow[begunBelow], enterTimes[begunBelow]);
      }
      begunBelow++;
    }
  }
}
