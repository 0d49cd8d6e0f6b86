package io.codaprof.internal.meter;

import io.codaprof.internal.Privileged;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.NativeEvents;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks among native libraries for the software-defined events that nobody has registered yet.
 * Nothing announces such a library, so the initial thread looks at its boundaries. Thread-safe.
 */
final class NativeEventSearch {
  /** So many boundaries in a row get a look for libraries; after that, one in each pause. */
  private static final int FIRST_LOOKS = 50;

  private static final long PAUSE_NANOS = 100_000_000;

  private final NativeEvents provider;
  private final EventRegistry registry;
  private final MeteredEvent[] wanted;
  private volatile int looks;
  private volatile long lastLook;
  private volatile int registrations;

  /** Whether a boundary has passed without a look for libraries. */
  private volatile boolean skipped;

  private NativeEventSearch(NativeEvents provider, EventRegistry registry, MeteredEvent[] wanted) {
    this.provider = provider;
    this.registry = registry;
    this.wanted = wanted;
  }

  /** Takes a first look. Null if no event is missing. */
  static @Nullable NativeEventSearch start(EventRegistry registry, MeteredEvent[] events) {
    List<MeteredEvent> wanted = new ArrayList<>();
    for (MeteredEvent event : events) {
      if (event.binding == null && event.name.startsWith("sde:::")) {
        wanted.add(event);
      }
    }
    NativeEvents provider = wanted.isEmpty() ? null : NativeEvents.find().orElse(null);
    if (provider == null) {
      return null;
    }
    NativeEventSearch search =
        new NativeEventSearch(provider, registry, wanted.toArray(new MeteredEvent[0]));
    search.look(true, false);
    return search;
  }

  /** Whether to call {@link #lookAtBoundary}. */
  boolean isDue() {
    if (!isAnyMissing()) {
      return false;
    }
    boolean due = isAffordable() || provider.registrations() != registrations;
    skipped |= !due;
    return due;
  }

  void lookAtBoundary() {
    look(isAffordable(), true);
  }

  /** Looks whatever it costs, for a profile. */
  void lookLast() {
    if (isAnyMissing()) {
      look(true, true);
    }
  }

  private boolean isAnyMissing() {
    for (MeteredEvent event : wanted) {
      if (event.binding == null) {
        return true;
      }
    }
    return false;
  }

  private boolean isAffordable() {
    return looks < FIRST_LOOKS || System.nanoTime() - lastLook >= PAUSE_NANOS;
  }

  private synchronized void look(boolean forLibraries, boolean fromZero) {
    try {
      new Privileged<Boolean>() {
        @Override
        public Boolean run() {
          boolean knewOfAny = provider.registrations() > 0;
          if (forLibraries) {
            provider.findLibraries();
          }
          register(fromZero, skipped && !knewOfAny);
          return true;
        }
      }.call();
      skipped = !forLibraries;
    } catch (VirtualMachineError noStackOrHeap) {
      skipped = true;
    }
    if (forLibraries) {
      looks = Math.min(FIRST_LOOKS, looks + 1);
      lastLook = System.nanoTime();
    }
  }

  private void register(boolean fromZero, boolean late) {
    int now = provider.registrations();
    if (now == registrations) {
      return;
    }
    for (EventSource source : provider.libraryEvents(fromZero)) {
      for (MeteredEvent event : wanted) {
        if (event.binding == null && event.name.equals(source.definition().name())) {
          event.foundLate = late;
          registry.register(source);
        }
      }
    }
    registrations = now;
  }
}
