package io.codaprof.events;

import io.codaprof.internal.rank.Caller;
import io.codaprof.internal.rank.Ranks;
import java.util.List;

/**
 * Lists and reads the events of the calling rank: those of libraries, and the JVM's own.
 *
 * <pre>{@code
 * try (Reading reading = Events.start("jvm:::cpu_time", "sde:::Sched::steals")) {
 *   solve();
 *   long steals = reading.read("sde:::Sched::steals").longValue();
 * }
 * }</pre>
 */
public final class Events {
  private Events() {}

  /** The events that are exported now, in the order of their names. */
  public static List<EventInfo> list() {
    return Ranks.events(Caller.find().mpj()).all().stream()
        .map(source -> new EventInfo(source.definition()))
        .toList();
  }

  /** Starts to listen to these events. One that is not exported yet is read from when it is. */
  public static Reading start(String... names) {
    ClassLoader mpj = Caller.find().mpj();
    return new Reading(Ranks.events(mpj), () -> Ranks.of(mpj).measurement(), List.of(names));
  }
}
