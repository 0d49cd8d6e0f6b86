package io.codaprof.events;

import io.codaprof.internal.events.CounterValue;
import io.codaprof.internal.events.EventRegistry;

/** A {@link Counter} of fractions. */
public final class DoubleCounter extends Event {
  private final CounterValue tally;

  DoubleCounter(EventRegistry registry, CounterValue tally) {
    super(registry, tally);
    this.tally = tally;
  }

  /** NaN and infinite amounts are ignored. */
  public void add(double amount) {
    tally.addFraction(amount);
  }

  /** See {@link Counter#reset}. */
  public void reset() {
    tally.reset();
  }
}
