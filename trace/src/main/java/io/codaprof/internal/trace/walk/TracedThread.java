package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.LogIndex;
import java.util.Arrays;

/** A thread of a trace, and where it stands in the present walk. */
public final class TracedThread {
  private static final int[] NO_PATHS = {};
  private static final long[] NO_TIMES = {};

  final LogIndex.Lane lane;
  long cpu;
  private final int index;
  private final int rank;
  private final int number;
  private int path;
  private int depth;
  private long time;

  // By depth: the position outside the region, and when it was entered.
  private int[] outerPaths = NO_PATHS;
  private long[] enterTimes = NO_TIMES;

  TracedThread(int index, int rank, int number, LogIndex.Lane lane) {
    this.index = index;
    this.rank = rank;
    this.number = number;
    this.lane = lane;
  }

  /** Its place in {@link TraceWalk#threads}. */
  public int index() {
    return index;
  }

  public int rank() {
    return rank;
  }

  /** Its place in its rank, where the initial thread has 0. */
  public int number() {
    return number;
  }

  public String name() {
    return lane.name();
  }

  public int path() {
    return path;
  }

  /** How many regions are open. */
  public int depth() {
    return depth;
  }

  /** That of its previous enter or leave, or of its begin. */
  public long time() {
    return time;
  }

  /** When the innermost open region was entered. */
  public long entered() {
    return depth == 0 ? time : enterTimes[depth - 1];
  }

  /** Its work since its begin, up to the present event. */
  public long cpu() {
    return cpu;
  }

  void begin(int outermost, long at) {
    path = outermost;
    depth = 0;
    time = at;
    cpu = 0;
  }

  void push(int entered, long at) {
    if (depth == outerPaths.length) {
      outerPaths = Arrays.copyOf(outerPaths, 2 * depth + 4);
      enterTimes = Arrays.copyOf(enterTimes, outerPaths.length);
    }
    outerPaths[depth] = path;
    enterTimes[depth++] = at;
    path = entered;
    time = at;
  }

  void pop(long at) {
    path = outerPaths[--depth];
    time = at;
  }
}
