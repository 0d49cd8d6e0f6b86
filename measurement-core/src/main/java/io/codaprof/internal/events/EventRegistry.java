package io.codaprof.internal.events;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/** The events of one rank, by name. Thread-safe. */
public final class EventRegistry {
  private record Request(String name, Consumer<Source> action) {}

  private final Map<String, Source> sources = new ConcurrentSkipListMap<>();
  private final List<Request> requests = new ArrayList<>();

  /** Adds the event, in place of any other of its name. */
  public void register(Source source) {
    String name = source.definition().name();
    List<Request> waiting;
    synchronized (this) {
      sources.put(name, source);
      waiting = new ArrayList<>(requests);
    }
    for (Request request : waiting) {
      if (request.name.equals(name)) {
        request.action.accept(source);
      }
    }
  }

  public void unregister(String name) {
    sources.remove(name);
  }

  public Optional<Source> find(String name) {
    return Optional.ofNullable(sources.get(name));
  }

  /** In the order of their names. */
  public List<Source> all() {
    return List.copyOf(sources.values());
  }

  /** Hands over the event of this name: now, if there is one, and whenever one is registered. */
  public void follow(String name, Consumer<Source> action) {
    Source known;
    synchronized (this) {
      requests.add(new Request(name, action));
      known = sources.get(name);
    }
    if (known != null) {
      action.accept(known);
    }
  }

  /** Ends what {@link #follow} began for this action. */
  public synchronized void unfollow(Consumer<Source> action) {
    requests.removeIf(request -> request.action.equals(action));
  }
}
