package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.Shell;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.recovery.Recovery;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recovers a job that has ended without its profile. It acts once, and never throws. */
final class AutomaticRecovery implements Runnable {
  private final String runId;
  private final Path experiment;
  private final List<Path> fallbacks;

  /** What the directory held as the job began. */
  private final Set<String> earlier = new HashSet<>();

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

  /** Moves the results of earlier runs aside. Called before the job starts. */
  void begin() {
    ExperimentDirectory.begin(experiment.toString(), runId, true);
    earlier.addAll(
        Arrays.asList(Objects.requireNonNullElse(experiment.toFile().list(), new String[0])));
  }

  /**
   * The status of {@code coda run} after a job with this one: 0 only if the profile is in place.
   */
  int exitStatus(int ofJob) {
    if (hasProfile()) {
      return ofJob;
    }
    if (Stream.concat(Stream.of(experiment), fallbacks.stream()).anyMatch(this::hasSnapshots)) {
      if (ofJob == 0) {
        Log.error("the job wrote no complete profile to " + experiment + ".");
      }
    } else if (ofJob == 0) {
      Log.error(
          "the job left no profile in "
              + experiment
              + ": it measured nothing, or its measurement could not be saved."
              + " Without the agent, every rank must call Coda.finish().");
    } else {
      Log.error(
          "there is no profile: the job ended before it measured anything, or its measurement could not be saved,"
              + " as after SIGKILL, a halt or a crash.");
    }
    return ofJob == 0 ? 1 : ofJob;
  }

  /** A run that ended at the same time may have moved it aside already. */
  private boolean hasProfile() {
    String[] names = Objects.requireNonNullElse(experiment.toFile().list(), new String[0]);
    return ExperimentDirectory.holdsProfileOf(experiment, runId)
        || Arrays.stream(names)
            .filter(name -> name.startsWith(ExperimentDirectory.EARLIER) && !earlier.contains(name))
            .anyMatch(name -> ExperimentDirectory.holdsProfileOf(experiment.resolve(name), runId));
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
