package io.codaprof.internal.events;

import io.codaprof.internal.events.EventSource.Listener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The listeners of an event. Telling them takes no lock and allocates nothing. */
final class Listeners {
  private static final Listener[] NOBODY = {};

  private volatile Listener[] listeners = NOBODY;

  boolean isEmpty() {
    return listeners == NOBODY;
  }

  synchronized void add(Listener listener) {
    Listener[] more = Arrays.copyOf(listeners, listeners.length + 1);
    more[more.length - 1] = listener;
    listeners = more;
  }

  synchronized void remove(Listener listener) {
    List<Listener> rest = new ArrayList<>(Arrays.asList(listeners));
    rest.remove(listener);
    listeners = rest.isEmpty() ? NOBODY : rest.toArray(NOBODY);
  }

  void tell(double amount) {
    for (Listener listener : listeners) {
      listener.changed(amount);
    }
  }
}
