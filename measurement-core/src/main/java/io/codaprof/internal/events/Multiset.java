package io.codaprof.internal.events;

import io.codaprof.internal.Log;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A counting set. As a number it is the sum of its counts. No listener is told under its lock. */
public final class Multiset extends CounterValue {
  public static final int CAPACITY = 65_536;

  private final Map<Object, Long> counts = new LinkedHashMap<>();
  private boolean warned;

  public Multiset(Definition definition) {
    super(definition);
  }

  public void insert(Object element) {
    if (isWanted() && countUp(element)) {
      add(1L);
    }
  }

  public void remove(Object element) {
    if (isWanted() && countDown(element)) {
      add(-1L);
    }
  }

  private synchronized boolean countUp(Object element) {
    if (counts.size() < CAPACITY || counts.containsKey(element)) {
      counts.merge(element, 1L, Long::sum);
      return true;
    }
    if (!warned) {
      warned = true;
      Log.warn(
          "the counting set "
              + definition().name()
              + " is full, so new elements are not counted. Keep it to "
              + CAPACITY
              + " distinct ones.");
    }
    return false;
  }

  private synchronized boolean countDown(Object element) {
    Long count = counts.get(element);
    if (count == null) {
      return false;
    } else if (count == 1) {
      counts.remove(element);
    } else {
      counts.put(element, count - 1);
    }
    return true;
  }

  /** A copy, in the order in which the elements came. */
  public synchronized Map<Object, Long> counts() {
    return Collections.unmodifiableMap(new LinkedHashMap<>(counts));
  }

  @Override
  public synchronized void addListener(Listener listener) {
    if (!isWanted()) {
      counts.clear(); // What an earlier listener left has missed changes since.
    }
    super.addListener(listener);
  }
}
