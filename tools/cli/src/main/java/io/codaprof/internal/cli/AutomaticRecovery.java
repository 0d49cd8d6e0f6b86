package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.Shell;
import io.codaprof.internal.recovery.Recovery;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recovers a job that has ended without its profile. It acts once, and never throws. */
final class AutomaticRecovery implements Runnable {
  private final String runId;
  private final Path experiment;
  private final List<Path> fallbacks;
  private boolean done;

  /** Takes the system properties that the ranks are given. */
  AutomaticRecovery(Map<String, String> properties) {
    runId = Objects.requireNonNull(properties.get(Setting.RUN_ID.property()));
    experiment =
        Path.of(Objects.requireNonNull(properties.get(Setting.EXPERIMENT_DIRECTORY.property())));
    String temporary =
        properties.getOrDefault("java.io.tmpdir", System.getProperty("java.io.tmpdir"));
    String user = properties.getOrDefault("user.name", System.getProperty("user.name"));
    fallbacks =
        List.of(
            Path.of(SnapshotStore.RESCUE_DIRECTORY).toAbsolutePath(),
            Path.of(temporary, SnapshotStore.rescueDirectoryOf(user)));
  }

  /** A shutdown hook that comes second waits here, so that the JVM outlives the recovery. */
  @Override
  public synchronized void run() {
    if (done) {
      return;
    }
    done = true;
    List<Path> places =
        Stream.concat(Stream.of(experiment), fallbacks.stream().filter(this::hasSnapshots))
            .distinct()
            .toList();
    if (places.stream().noneMatch(this::hasSnapshots)
        || places.stream().anyMatch(place -> Recovery.isComplete(place, runId))) {
      return;
    }
    Log.info("the job ended without its profile; recovering it from the snapshots.");
    try {
      publish(new Recovery(places, runId, Optional.empty(), Log::warn), places);
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      String sources =
          places.stream()
              .filter(this::hasSnapshots)
              .map(place -> Shell.word(place.toString()))
              .collect(Collectors.joining(" "));
      Log.error(
          "%s The snapshots stay; try: coda recover NEW_DIR %s --run %s"
              .formatted(Failures.explain(e), sources, runId));
    }
  }

  private boolean hasSnapshots(Path directory) {
    return !new SnapshotStore(directory).files(runId).isEmpty();
  }

  /** Writes to the first place that allows it. */
  private static void publish(Recovery recovery, List<Path> places) throws IOException {
    try {
      RecoverCommand.publish(recovery, places.get(0));
    } catch (IOException e) {
      if (places.size() == 1) {
        throw e;
      }
      Log.warn("cannot use " + places.get(0) + " (" + e + "); trying " + places.get(1) + ".");
      publish(recovery, places.subList(1, places.size()));
    }
  }
}
