package io.codaprof.events;

import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;

/** An exported number, which may be a member of groups. */
public sealed class Event permits Counter, DoubleCounter, Group {
  final EventSource source;
  private final EventRegistry registry;

  Event(EventRegistry registry, EventSource source) {
    this.registry = registry;
    this.source = source;
  }

  /** Such as {@code sde:::Sched::steals}. */
  public final String name() {
    return source.definition().name();
  }

  /** Withdraws the event. A variable or callback is let go, and its readers keep the last value. */
  public final void unregister() {
    registry.unregister(source);
  }

  @Override
  public final String toString() {
    return name();
  }
}
