package io.codaprof.internal.profile;

import java.util.Locale;
import java.util.Map;

/**
 * One column of the CUBE file: a thread, or what a strategy made of several.
 *
 * @param threads how many threads it holds
 * @param attributes facts beyond kind and threads
 */
public record ProfileLocation(
    String name, Kind kind, long threads, Map<String, String> attributes, LocationValues values) {

  /** What a location stands for. */
  public enum Kind {
    /** The initial thread alone. */
    INITIAL,
    /** Another thread, or several that followed each other. */
    THREAD,
    /** All threads of the process. */
    SUM,
    SLOWEST,
    FASTEST,
    /** The threads that {@code key} did not single out. */
    OTHER,
    /** Threads that behaved alike. */
    CLUSTER;

    /** The value of {@link Attributes#KIND}. */
    public String keyword() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public ProfileLocation {
    attributes = Attributes.sorted(attributes);
  }
}
