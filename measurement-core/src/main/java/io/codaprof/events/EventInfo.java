package io.codaprof.events;

import io.codaprof.internal.events.EventSource.Definition;

/** What an event is. */
public final class EventInfo {
  private final Definition definition;

  EventInfo(Definition definition) {
    this.definition = definition;
  }

  /** Such as {@code sde:::Sched::steals} or {@code jvm:::cpu_time}. */
  public String name() {
    return definition.name();
  }

  /** Empty if the library gave none. */
  public String description() {
    return definition.description();
  }

  /** The unit of its values; empty if it has none. */
  public String unit() {
    return definition.unit();
  }

  /** Whether its values are longs, and not doubles. */
  public boolean isLong() {
    return definition.integral();
  }

  /** Whether readers see the value itself, and not its change. */
  public boolean isInstant() {
    return definition.instant();
  }

  /** Whether a reader may also set its value. */
  public boolean isWritable() {
    return definition.writable();
  }

  @Override
  public String toString() {
    return name();
  }
}
