package io.codaprof.internal.events;

import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;

/** A number that Coda keeps, and whose changes it announces. */
public class CounterValue implements EventSource {
  final Listeners audience = new Listeners();
  private final Definition definition;
  private final boolean instant;
  private final LongAdder whole = new LongAdder();
  private final DoubleAdder fraction = new DoubleAdder();

  public CounterValue(Definition definition) {
    this.definition = definition;
    this.instant = definition.instant();
  }

  /** A level is wrong for ever once it misses a change; a delta needs only those that are heard. */
  final boolean isWanted() {
    return instant || !audience.isEmpty();
  }

  /** For an integral event. */
  public final void add(long amount) {
    if (isWanted()) {
      whole.add(amount);
      audience.tell((double) amount);
    }
  }

  /** For any other. */
  public final void addFraction(double amount) {
    if (isWanted() && Double.isFinite(amount)) {
      fraction.add(amount);
      audience.tell(amount);
    }
  }

  public void reset() {
    if (instant) {
      write(0);
    }
  }

  @Override
  public final void write(Number value) {
    long wholeChange = 0;
    double fractionChange = 0;
    // Two writers must not both subtract the old value.
    synchronized (whole) {
      if (definition.integral()) {
        wholeChange = value.longValue() - whole.sum();
        whole.add(wholeChange);
      } else {
        fractionChange = value.doubleValue() - fraction.sumThenReset();
        fraction.add(value.doubleValue());
      }
    }
    audience.tell((double) wholeChange + fractionChange);
  }

  @Override
  public final Definition definition() {
    return definition;
  }

  @Override
  public final double read() {
    return definition.integral() ? (double) whole.sum() : fraction.sum();
  }

  @Override
  public final long readLong() {
    return definition.integral() ? whole.sum() : (long) fraction.sum();
  }

  @Override
  public void addListener(Listener listener) {
    audience.add(listener);
  }

  @Override
  public void removeListener(Listener listener) {
    audience.remove(listener);
  }
}
