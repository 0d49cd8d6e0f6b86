package io.codaprof.internal.record;

/** Hears how long a region's visits take, once for every {@link Node#WINDOW} on a call path. */
public interface VisitTimeListener {
  /** Called by any recording thread, so it must be quick and take no lock. */
  void window(long nanos, boolean hasCallees);
}
