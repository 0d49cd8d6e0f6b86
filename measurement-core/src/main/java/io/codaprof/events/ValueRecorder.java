package io.codaprof.events;

import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.RecordedValues;

/**
 * A series of values, with the events {@code :CNT}, {@code :MIN}, {@code :Q1}, {@code :MED}, {@code
 * :Q3} and {@code :MAX}. Beyond 16,384 values the quartiles come from a uniform sample of that
 * size. Unless it is instant, it records only while somebody listens.
 */
public final class ValueRecorder {
  private final EventRegistry registry;
  private final RecordedValues series;

  ValueRecorder(EventRegistry registry, RecordedValues series) {
    this.registry = registry;
    this.series = series;
  }

  /** NaN and infinite values are ignored. */
  public void record(double value) {
    series.record(value);
  }

  /** Forgets the values. The sum and the count behave as in {@link Counter#reset}. */
  public void reset() {
    series.reset();
  }

  /** Withdraws the recorder with all its events. */
  public void unregister() {
    registry.unregister(series);
    series.statistics().forEach(registry::unregister);
  }
}
