package io.codaprof.internal.record;

import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.settings.Settings;
import java.util.List;
import java.util.Map;

/** Adds to the measured trees of one rank what sampling has found. Thread-safe. */
public interface Estimator {
  /** Adds nothing. */
  Estimator NONE = new Estimator() {};

  /** The service through which a rank finds its estimator. */
  interface Provider {
    Estimator create(Settings settings, boolean hasAgent);
  }

  /** Its columns, which follow all others. */
  default List<MetricDef> metrics() {
    return List.of();
  }

  /** Called by the initial thread, once the rank can record. */
  default void start(Recorders recorders) {}

  /** Fetches the latest samples, since a freeze is about to come. It returns within seconds. */
  default void catchUp() {}

  /** While the rank waits in finalization with its last profile, nothing needs to be read. */
  default void setIdle(boolean idle) {}

  /** Adds inferred nodes and the values of {@link #metrics} to one thread's tree. */
  default void addTo(TreeReading tree, Recorder recorder, boolean initial) {}

  /** How long the collector has stopped this JVM up to that time. */
  default double pauseNanosUntil(long time) {
    return 0;
  }

  /** Facts about the process. */
  default Map<String, String> attributes() {
    return Map.of();
  }
}
