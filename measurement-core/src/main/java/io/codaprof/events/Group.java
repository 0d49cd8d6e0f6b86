package io.codaprof.events;

import io.codaprof.internal.events.EventGroup;
import io.codaprof.internal.events.EventRegistry;

/** The sum, minimum or maximum of events, which may be groups themselves. */
public final class Group extends Event {
  private final EventGroup fold;

  Group(EventRegistry registry, EventGroup fold) {
    super(registry, fold);
    this.fold = fold;
  }

  /**
   * Adds a member, unless it is one already. A group that began empty takes any event.
   *
   * @throws IllegalArgumentException if the group would contain itself, if it began with only longs
   *     and this is a double, or if it began as a sum of only counters and this is none
   */
  public void add(Event member) {
    fold.add(member.source);
  }
}
