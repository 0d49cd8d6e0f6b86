package io.codaprof.internal.record;

/**
 * The wall-clock time of one node, for a meter to keep. It is part of the node, so that a visit
 * touches one object. Its methods call nothing, so each happens whole or not at all.
 */
public abstract class NodeTime {
  /**
   * Twice the inclusive nanoseconds; while the clock runs, less twice its start, plus one. A reader
   * gets the time and whether to add the present from a single word, so they cannot disagree.
   */
  long clock;

  long lastEvent;
  long shortest = Long.MAX_VALUE;
  long longest;

  NodeTime() {}

  /** When the open visit began, or the last one ended. */
  public final long lastEvent() {
    return lastEvent;
  }

  /** Starts the clock for a visit that has lasted this long already. */
  public final void start(long now, long lasted) {
    lastEvent = now - lasted;
    clock += 1 - 2 * now;
  }

  /** Stops the clock at the end of a visit. */
  public final void stop(long now) {
    long duration = now - lastEvent;
    clock += 2 * now - 1;
    lastEvent = now;
    if (duration < shortest) {
      shortest = duration;
    }
    if (duration > longest) {
      longest = duration;
    }
  }

  /** Stops the clock within a visit, and returns how long that has lasted. */
  public final long suspend(long now) {
    long lasted = now - lastEvent;
    clock += 2 * now - 1;
    lastEvent = now;
    return lasted;
  }

  /** Moves the start of the open visit back. */
  public final void beginEarlier(long nanos) {
    lastEvent -= nanos;
    clock += 2 * nanos;
  }

  static boolean isRunning(long clock) {
    return (clock & 1) != 0;
  }

  /** The inclusive nanoseconds that a reading of {@link #clock} stands for. */
  static long inclusiveNanos(long clock, long now) {
    return (isRunning(clock) ? clock + 2 * now - 1 : clock) >> 1;
  }
}
