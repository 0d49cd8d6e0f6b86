package io.codaprof.internal.counters;

import io.codaprof.internal.events.EventSource;

/** An event of a native library. A delta counts on if it is withdrawn and registered again. */
final class SdeEvent implements EventSource {
  private final SdeLibrary library;
  private final Definition definition;
  private final boolean mayBlock;
  private SdeLibrary.Counter counter;
  private boolean owesZero;
  private double last;
  private double carried;

  SdeEvent(SdeLibrary library, SdeLibrary.Counter counter, boolean fromZero) {
    this.library = library;
    this.counter = counter;
    definition = counter.definition;
    mayBlock = counter.mayBlock;
    owesZero = fromZero && !definition.instant();
  }

  @Override
  public Definition definition() {
    return definition;
  }

  @Override
  public boolean mayBlock() {
    return mayBlock;
  }

  @Override
  public synchronized Number value() {
    double value = read();
    if (definition.integral() && !Double.isNaN(value)) {
      return (long) value;
    }
    return value;
  }

  @Override
  public synchronized double read() {
    if (owesZero) {
      owesZero = false;
      return 0;
    }
    double value = counter.read();
    if (Double.isNaN(value)) {
      counter = library.counters().getOrDefault(definition.name(), counter);
      carried = definition.instant() ? 0 : last;
      value = counter.read();
    }
    if (Double.isNaN(value)) {
      return value;
    }
    last = carried + value;
    return last;
  }
}
