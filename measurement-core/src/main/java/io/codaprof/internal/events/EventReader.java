package io.codaprof.internal.events;

import io.codaprof.internal.ThreadRef;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One reader's view of whichever event has a name. Thread-safe, and without locks, since a
 * library's callback may take locks of its own.
 */
public final class EventReader implements Consumer<EventSource> {
  /**
   * What is known of the event.
   *
   * @param base where a delta counts from; NaN until the source has had a value
   * @param carried the change of the sources that had the name before
   * @param last the value at the stop
   */
  private record State(
      @Nullable EventSource source, Number base, Number carried, @Nullable Number last) {}

  private final Thread owner;
  private final EventSource.Listener listener = new EventSource.Listener() {};
  private final AtomicReference<State> state =
      new AtomicReference<>(new State(null, Double.NaN, 0L, null));

  /** The owner is whose value counts, if each thread has its own. */
  public EventReader(Thread owner) {
    this.owner = owner;
  }

  /** Turns to a newly registered event. */
  @Override
  public void accept(EventSource source) {
    source.addListener(listener);
    Number base = present(source);
    while (true) {
      State before = current();
      if (before.last != null) {
        source.removeListener(listener);
        return;
      }
      Number sum = valueOf(before);
      boolean counts =
          before.source != null && !before.source.definition().instant() && !isMissing(sum);
      if (state.compareAndSet(
          before, new State(source, base, counts ? sum : before.carried, null))) {
        release(before);
        return;
      }
    }
  }

  public @Nullable EventSource source() {
    return current().source;
  }

  public Number value() {
    return valueOf(current());
  }

  public void reset() {
    state.updateAndGet(
        now ->
            now.source == null || now.last != null
                ? now
                : new State(now.source, present(now.source), 0L, null));
  }

  /** Call it once. */
  public void stop() {
    release(state.updateAndGet(now -> new State(now.source, now.base, now.carried, valueOf(now))));
  }

  private State current() {
    return Objects.requireNonNull(state.get());
  }

  private void release(State old) {
    if (old.source != null) {
      old.source.removeListener(listener);
    }
  }

  private Number valueOf(State now) {
    if (now.last != null) {
      return now.last;
    } else if (now.source == null) {
      return Double.NaN;
    }
    Number value = present(now.source);
    if (now.source.definition().instant() || isMissing(value)) {
      return value;
    }
    Number base = now.base;
    if (isMissing(base)) {
      base = value;
      state.compareAndSet(now, new State(now.source, base, now.carried, null));
    }
    return EventArithmetic.plus(now.carried, EventArithmetic.minus(value, base));
  }

  private Number present(EventSource source) {
    if (source.definition().scope() != EventSource.Scope.THREAD
        || owner == Thread.currentThread()) {
      return source.value();
    }
    double value = source.readOf(ThreadRef.idOf(owner));
    if (source.definition().integral() && !Double.isNaN(value)) {
      return (long) value;
    }
    return value;
  }

  private static boolean isMissing(Number value) {
    return Double.isNaN(value.doubleValue());
  }
}
