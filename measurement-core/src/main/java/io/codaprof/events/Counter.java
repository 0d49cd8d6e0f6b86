package io.codaprof.events;

import io.codaprof.internal.events.CounterValue;
import io.codaprof.internal.events.EventRegistry;

/** A long that Coda keeps. Unless it is instant, it counts only while somebody listens. */
public final class Counter extends Event {
  private final CounterValue tally;

  Counter(EventRegistry registry, CounterValue tally) {
    super(registry, tally);
    this.tally = tally;
  }

  /** Adds one. */
  public void increment() {
    tally.add(1L);
  }

  /** The amount may be negative. */
  public void add(long amount) {
    tally.add(amount);
  }

  /** Sets an instant counter to zero. What readers of a delta have counted stays counted. */
  public void reset() {
    tally.reset();
  }
}
