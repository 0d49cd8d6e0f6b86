package io.codaprof.internal.meter;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.events.NativeEvents;
import io.codaprof.internal.settings.LauncherProperties;
import io.codaprof.internal.settings.MetricRequest;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.util.ArrayList;
import java.util.List;

/** The events of {@code CODA_METRICS} that PAPI counts. Without any, nothing native is loaded. */
public final class Counters {
  private Counters() {}

  /** Tries them out. Score-P's variable may be meant for another program, so it only warns. */
  public static void check(Settings settings) throws SettingsException {
    try {
      open(settings.get(Setting.METRICS));
    } catch (NativeEvents.Unavailable e) {
      String source = settings.source(Setting.METRICS);
      if (!source.startsWith("SCOREP_")) {
        throw new SettingsException(source + ": " + e.reason());
      } else if (!LauncherProperties.startedThisJvm() && JvmShared.isFirst("counters ignored")) {
        Log.warn(source + " is ignored: " + e.reason());
      }
    }
  }

  /** The sources in the order of the requests, or none if {@link #check} has warned. */
  static List<EventSource> of(List<MetricRequest> requests) {
    try {
      return open(requests);
    } catch (NativeEvents.Unavailable reported) {
      return List.of();
    }
  }

  private static List<EventSource> open(List<MetricRequest> requests)
      throws NativeEvents.Unavailable {
    List<String> names = new ArrayList<>();
    for (MetricRequest request : requests) {
      if (request.isCounter()) {
        names.add(request.event());
      }
    }
    NativeEvents provider = names.isEmpty() ? null : NativeEvents.find().orElse(null);
    return provider == null ? List.of() : provider.counters(names);
  }
}
