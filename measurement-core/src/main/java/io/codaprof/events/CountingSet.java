package io.codaprof.events;

import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.Multiset;

/**
 * Counts equal elements, which must not change. It holds 65,536 distinct ones at most. Unless it is
 * instant, it counts only while somebody listens.
 */
public final class CountingSet<T> {
  private final EventRegistry registry;
  private final Multiset set;

  CountingSet(EventRegistry registry, Multiset set) {
    this.registry = registry;
    this.set = set;
  }

  /** Counts the element once more. */
  public void add(T element) {
    set.insert(element);
  }

  /** Subtracts one, and drops the element at zero. An absent element is ignored. */
  public void remove(T element) {
    set.remove(element);
  }

  /** Withdraws the set. */
  public void unregister() {
    registry.unregister(set);
  }
}
