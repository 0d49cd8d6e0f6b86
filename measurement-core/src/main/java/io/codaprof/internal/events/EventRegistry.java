package io.codaprof.internal.events;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** The events of one rank, by name. Thread-safe. */
public final class EventRegistry {
  private record Request(String name, Consumer<EventSource> action) {}

  private final Map<String, EventSource> sources = new ConcurrentSkipListMap<>();
  private final List<Request> requests = new ArrayList<>();

  /** A registry that holds the JVM's events. */
  public EventRegistry() {
    for (EventSource source : JvmEvent.values()) {
      sources.put(source.definition().name(), source);
    }
  }

  /** Adds the event, in place of any other of its name. */
  public void register(EventSource source) {
    add(source, false);
  }

  /** The known event of the same class and definition, or else this one, which is then added. */
  @SuppressWarnings("unchecked") // The classes are the same.
  public <S extends EventSource> S share(S source) {
    return (S) add(source, true);
  }

  private EventSource add(EventSource source, boolean sharing) {
    String name = source.definition().name();
    List<Request> waiting;
    synchronized (this) {
      EventSource known = sources.get(name);
      if (known != null && (known.equals(source) || (sharing && areAlike(known, source)))) {
        return known;
      }
      sources.put(name, source);
      waiting = new ArrayList<>(requests);
    }
    for (Request request : waiting) {
      if (request.name.equals(name)) {
        request.action.accept(source);
      }
    }
    return source;
  }

  private static boolean areAlike(EventSource a, EventSource b) {
    return a.getClass() == b.getClass() && a.definition().equals(b.definition());
  }

  /** Withdraws the event, but not another that has taken its name. */
  public void unregister(EventSource source) {
    sources.remove(source.definition().name(), source);
    source.retire();
  }

  public Optional<EventSource> find(String name) {
    return Optional.ofNullable(sources.get(name));
  }

  /** In the order of their names. */
  public List<EventSource> all() {
    return List.copyOf(sources.values());
  }

  /** Hands over the event of this name: now, if there is one, and whenever one is registered. */
  public void follow(String name, Consumer<EventSource> action) {
    EventSource known;
    synchronized (this) {
      requests.add(new Request(name, action));
      known = sources.get(name);
    }
    if (known != null) {
      action.accept(known);
    }
  }

  /** Ends what {@link #follow} began for this action. */
  public synchronized void unfollow(Consumer<EventSource> action) {
    requests.removeIf(request -> request.action.equals(action));
  }
}
