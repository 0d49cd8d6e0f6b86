package io.codaprof.events;

import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.rank.Caller;
import io.codaprof.internal.rank.Ranks;
import java.util.Objects;

/**
 * Exports what a library does as events named {@code sde:::Library::event}.
 *
 * <pre>{@code
 * private static final Library SCHED = Library.named("Sched");
 * private static final Counter STEALS = SCHED.event("steals").description("Stolen tasks").counter();
 * }</pre>
 *
 * <p>Exporting starts no measurement in a JVM that has none. Any thread may use a library and its
 * events.
 */
public final class Library {
  private final String name;
  private final EventRegistry registry;

  Library(String name, EventRegistry registry) {
    this.name = checked(name, "a library");
    this.registry = registry;
  }

  /** The library of this name on the calling rank. Names hold letters, digits and {@code _.-}. */
  public static Library named(String name) {
    return new Library(name, Ranks.events(Caller.find().mpj()));
  }

  /** Begins to describe an event. The last call on the result exports it. */
  public EventBuilder event(String event) {
    return new EventBuilder(registry, "sde:::" + name + "::" + checked(event, "an event"));
  }

  /** Other characters would be taken for separators in a list of metrics. */
  private static String checked(String name, String owner) {
    Objects.requireNonNull(name, owner + " needs a name");
    boolean valid = !name.isEmpty();
    for (int letter : name.codePoints().toArray()) {
      valid &= Character.isLetterOrDigit(letter) || "_.-".indexOf(letter) >= 0;
    }
    if (!valid) {
      throw new IllegalArgumentException(
          "'" + name + "' is no name for " + owner + ". Use letters, digits, '_', '.' and '-'.");
    }
    return name;
  }
}
