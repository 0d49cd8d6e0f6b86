package io.codaprof.events;

import io.codaprof.internal.Log;
import io.codaprof.internal.events.EventReader;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.Multiset;
import io.codaprof.internal.events.RecordedValues;
import io.codaprof.internal.meter.ThresholdWatch;
import io.codaprof.internal.rank.Measurement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/**
 * Listens to some events, independently of other readings, until it is stopped. Any thread may use
 * it; an event that each thread has for itself is that of the thread that started it.
 *
 * <p>A name that it was not started with is an {@link IllegalArgumentException}.
 */
public final class Reading implements AutoCloseable {
  private final EventRegistry registry;
  private final Supplier<Measurement> measurement;
  private final Map<String, EventReader> gauges = new LinkedHashMap<>();
  private final Queue<ThresholdWatch> watches = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean stopped = new AtomicBoolean();

  Reading(EventRegistry registry, Supplier<Measurement> measurement, List<String> names) {
    this.registry = registry;
    this.measurement = measurement;
    for (String name : names) {
      gauges.putIfAbsent(name, new EventReader(Thread.currentThread()));
    }
    gauges.forEach(registry::follow);
  }

  /**
   * The present value of an instant event; of a delta, its change since the start or last reset.
   *
   * @return a {@code Long} or a {@code Double}, as the event is. It is {@code Double.NaN} if there
   *     is no value: the event is not exported yet, its callback threw, or its recorder is empty
   */
  public Number read(String name) {
    return gauge(name).value();
  }

  /** A copy of a recorder's values in their order, or of a sample if there are too many. */
  public double[] values(String recorder) {
    if (source(recorder) instanceof RecordedValues series) {
      return series.values();
    }
    throw new IllegalArgumentException(recorder + " is no recorder. Use read().");
  }

  /** A copy of a counting set's elements, with their counts. */
  public Map<Object, Long> counts(String countingSet) {
    if (source(countingSet) instanceof Multiset set) {
      return set.counts();
    }
    throw new IllegalArgumentException(countingSet + " is no counting set. Use read().");
  }

  /** Sets a writable event in its library. This reading of a delta then counts from zero. */
  public void write(String name, Number value) {
    requireRunning();
    EventSource source = source(name);
    if (!source.definition().writable()) {
      throw new IllegalArgumentException(name + " is read-only. Only its library can change it.");
    }
    boolean integral = source.definition().integral();
    if (!Double.isFinite(value.doubleValue())
        || (integral && value.doubleValue() != (double) value.longValue())) {
      throw new IllegalArgumentException(
          name + " takes " + (integral ? "a long" : "a finite number") + ", not " + value + ".");
    }
    source.write(value);
    gauge(name).reset();
  }

  /**
   * Calls the handler with the event's growth so far whenever that passes a multiple of the
   * threshold, and charges a sample to the call path. This starts the measurement, as defining a
   * region does. A counter calls it on the thread that changes it; other events are polled.
   */
  public void onOverflow(String name, double threshold, DoubleConsumer handler) {
    Objects.requireNonNull(handler, "an overflow needs a handler");
    EventReader unused = gauge(name);
    requireRunning();
    Measurement rank = measurement.get();
    watches.add(ThresholdWatch.start(rank.recorders(), rank.events(), name, threshold, handler));
    if (stopped.get()) {
      closeWatches();
    }
  }

  /** Makes all deltas count from zero, for this reading only. */
  public void reset() {
    requireRunning();
    gauges.values().forEach(EventReader::reset);
  }

  /** Stops listening; {@link #read} keeps giving the last values. A second call does nothing. */
  public void stop() {
    if (stopped.getAndSet(true)) {
      return;
    }
    closeWatches();
    gauges.forEach(
        (name, gauge) -> {
          registry.unfollow(gauge);
          gauge.stop();
          if (gauge.source() == null) {
            Log.warn(unknown(name));
          }
        });
  }

  /** The same as {@link #stop}. */
  @Override
  public void close() {
    stop();
  }

  private void closeWatches() {
    for (ThresholdWatch watch = watches.poll(); watch != null; watch = watches.poll()) {
      watch.close();
    }
  }

  private EventReader gauge(String name) {
    EventReader gauge = gauges.get(name);
    if (gauge == null) {
      throw new IllegalArgumentException(
          name + " is not among " + gauges.keySet() + ". Name it in Events.start.");
    }
    return gauge;
  }

  private EventSource source(String name) {
    EventSource source = gauge(name).source();
    if (source == null) {
      throw new IllegalStateException(unknown(name));
    }
    return source;
  }

  private String unknown(String name) {
    List<String> known = registry.all().stream().map(each -> each.definition().name()).toList();
    return "no library has exported '" + name + "'. Known are " + String.join(", ", known) + ".";
  }

  private void requireRunning() {
    if (stopped.get()) {
      throw new IllegalStateException("This reading has stopped. Start another with Events.start.");
    }
  }
}
