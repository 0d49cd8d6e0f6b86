package io.codaprof.internal.counters;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.NativeEvents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.IntToDoubleFunction;

/** What core gets of this module. Native state belongs to the process, so it is static. */
public final class NativeEventProvider implements NativeEvents {
  private static final Map<List<String>, List<EventSource>> OPENED = new HashMap<>();
  private static final Set<String> SEEN_FILES = new HashSet<>();
  private static final List<SdeLibrary> LIBRARIES = new CopyOnWriteArrayList<>();

  private record Counter(Definition definition, IntToDoubleFunction threads, int index)
      implements EventSource {
    @Override
    public double read() {
      return threads.applyAsDouble(index);
    }

    @Override
    public boolean lostReadings() {
      return ((BooleanSupplier) threads).getAsBoolean();
    }
  }

  public NativeEventProvider() {}

  @Override
  public List<EventSource> counters(List<String> names) throws Unavailable {
    synchronized (Papi.LOCK) {
      List<EventSource> sources = OPENED.get(names);
      if (sources == null) {
        sources = open(Papi.load(), names);
        OPENED.put(names, sources);
      }
      return sources;
    }
  }

  private static List<EventSource> open(Papi papi, List<String> names) throws Unavailable {
    List<PapiEvent> events = new ArrayList<>();
    for (String name : names) {
      events.add(PapiEvent.of(papi, name));
    }
    ThreadCounters candidate = new ThreadCounters(papi, PapiEvent.together(papi, events));
    IntToDoubleFunction threads =
        JvmShared.<IntToDoubleFunction>share("counters " + names, candidate);
    if (threads == candidate) {
      candidate.start();
    }
    List<EventSource> sources = new ArrayList<>();
    for (PapiEvent event : events) {
      sources.add(new Counter(event.definition(), threads, sources.size()));
    }
    return sources;
  }

  @Override
  public List<EventSource.Definition> availableCounters() {
    List<EventSource.Definition> available = new ArrayList<>();
    if (SharedObjects.papi().isEmpty()) {
      return available;
    }
    synchronized (Papi.LOCK) {
      try {
        Papi papi = Papi.load();
        for (String name : papi.names()) {
          try {
            available.add(PapiEvent.of(papi, name).definition());
          } catch (Unavailable notHere) {
            // PAPI lists far more than Linux opens.
          }
        }
        if (available.isEmpty()) {
          PapiEvent.of(papi, "perf::TASK-CLOCK"); // Throws the reason.
        }
      } catch (Unavailable e) {
        Log.warn("PAPI's events are not listed: " + e.reason());
      }
    }
    return available;
  }

  @Override
  public void findLibraries() {
    Set<String> files = SharedObjects.loaded();
    synchronized (SEEN_FILES) {
      for (String file : files) {
        if (!SEEN_FILES.contains(file)) {
          inspect(file);
          SEEN_FILES.add(file);
        }
      }
    }
  }

  private static void inspect(String mapped) {
    // A library that was unpacked from a jar is often deleted, so only the linker can tell.
    String file = mapped.replace(" (deleted)", "");
    boolean gone = !file.equals(mapped);
    if (gone
        ? file.contains("/.coda-") || file.startsWith("/memfd:")
        : !SharedObjects.mentions(file, "papi_sde_init")) {
      return;
    }
    try {
      Jna jna = Jna.load();
      long handle = jna.openIfLoaded(file);
      // The executable has no handle, but its symbols are global.
      long read = jna.symbol(handle, SdeLibrary.READ);
      if (read != 0 && LIBRARIES.stream().noneMatch(known -> known.read == read)) {
        LIBRARIES.add(new SdeLibrary(jna, handle));
      } else if (read == 0 && !gone && JvmShared.isFirst(file)) {
        Log.warn("the events of " + file + " cannot be read. Link it with PAPI 7's libsde.so.");
      }
    } catch (Unavailable e) {
      if (!gone && JvmShared.isFirst(file)) {
        Log.warn("the events of " + file + " cannot be read: " + e.reason());
      }
    }
  }

  @Override
  public int registrations() {
    int sum = 0;
    // By index, since this runs at boundaries and must allocate nothing.
    for (int i = 0; i < LIBRARIES.size(); i++) {
      sum += LIBRARIES.get(i).registrations();
    }
    return sum;
  }

  @Override
  public List<EventSource> libraryEvents(boolean fromZero) {
    List<EventSource> events = new ArrayList<>();
    for (SdeLibrary library : LIBRARIES) {
      for (SdeLibrary.Counter counter : library.counters().values()) {
        events.add(new SdeEvent(library, counter, fromZero));
      }
    }
    return events;
  }
}
