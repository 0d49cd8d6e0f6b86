package io.codaprof.internal.traces.timeline;

import java.util.List;

/** The exact times of an interval, with the nanoseconds of what the strips of a lane show. */
public record IntervalProfile(List<PathTime> paths, long pauses, long flushes, long critical) {
  /** An interval of one thread, or with -1 of all. */
  public record Query(long from, long to, int thread) {}

  /** Exclusive time, and the visits that begin in the interval. */
  public record PathTime(int path, long nanos, long visits) {}
}
