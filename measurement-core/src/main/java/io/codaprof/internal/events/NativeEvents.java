package io.codaprof.internal.events;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Events that only native code can read: PAPI's counters, and those of native libraries. */
public interface NativeEvents {
  /** Says why an event cannot be read, and what to do. */
  final class Unavailable extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    public Unavailable(String reason) {
      super(reason);
      this.reason = reason;
    }

    public String reason() {
      return reason;
    }
  }

  static Optional<NativeEvents> find() {
    return ServiceLoader.load(NativeEvents.class, NativeEvents.class.getClassLoader()).findFirst();
  }

  /**
   * A source for each of PAPI's events. Reading the first fetches the calling thread's values of
   * all, so read them in order.
   */
  List<EventSource> counters(List<String> names) throws Unavailable;

  /** The counters that this user can open here. Without PAPI, there are none. */
  List<EventSource.Definition> availableCounters();

  /** Looks for native libraries that export events. It takes about a millisecond. */
  void findLibraries();

  /** How many events the libraries that were found have registered so far. It is cheap. */
  int registrations();

  /**
   * The events of the libraries that were found.
   *
   * @param fromZero whether the first read of a delta gives 0, so that its past counts too
   */
  List<EventSource> libraryEvents(boolean fromZero);
}
