package io.codaprof.internal.record;

import io.codaprof.Region;

/**
 * One call path of one thread. A call path is open at most once at a time, so the node is also the
 * scope of its visit, and entering allocates nothing. {@link Recorder} says who may touch it.
 */
public final class Node implements Region.Scope {
  /** How many visits are summed up for whoever watches the cost of measuring. A power of two. */
  public static final int WINDOW = 256;

  final Recorder recorder;
  final int id;
  final int parent;
  final int region;

  long visits;

  /**
   * Twice the inclusive nanoseconds; while a visit is open, less twice its start, plus one. A
   * reader gets the time and whether to add the present from a single word, so they cannot
   * disagree.
   */
  long clock;

  /** When the node was last entered or left. */
  long lastEvent;

  long shortest = Long.MAX_VALUE;
  long longest;
  long bytesSent;
  long bytesReceived;
  boolean hasCallees;

  /** The {@link #clock} at the end of the last window. */
  private long windowStart;

  Node(Recorder recorder, int id, int parent, int region) {
    this.recorder = recorder;
    this.id = id;
    this.parent = parent;
    this.region = region;
  }

  @Override
  public void close() {
    recorder.exit(this);
  }

  /** Whether the visit that was just closed completes a window. */
  public boolean endsWindow() {
    return (visits & (WINDOW - 1)) == 0 && id > 0;
  }

  /** The inclusive time of the window that has just ended. */
  public long takeWindowNanos() {
    long nanos = (clock - windowStart) >> 1;
    windowStart = clock;
    return nanos;
  }

  /** Hands the window that has just ended to the region's watcher. */
  public void reportWindow() {
    recorder.report(region, takeWindowNanos());
  }

  public boolean hasCallees() {
    return hasCallees;
  }

  static boolean isOpen(long clock) {
    return (clock & 1) != 0;
  }

  /** The inclusive nanoseconds that a reading of {@link #clock} stands for. */
  static long inclusiveNanos(long clock, long now) {
    return (isOpen(clock) ? clock + 2 * now - 1 : clock) >> 1;
  }
}
