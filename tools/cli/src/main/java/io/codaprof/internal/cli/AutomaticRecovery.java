package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.Shell;
import io.codaprof.internal.cli.launcher.NodeResults;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.recovery.Recovery;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Recovers a job that has ended without its profile. It acts once, and never throws. */
final class AutomaticRecovery implements Runnable {
  private final String runId;
  private final Path experiment;
  private final List<Path> fallbacks = new ArrayList<>();
  private final NodeResults nodeResults;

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
    fallbacks.add(Path.of(SnapshotStore.RESCUE_DIRECTORY).toAbsolutePath());
    fallbacks.add(Path.of(temporary, SnapshotStore.rescueDirectoryOf(user)));
    nodeResults = new NodeResults(runId, allPlaces().toList());
  }

  NodeResults nodeResults() {
    return nodeResults;
  }

  private Stream<Path> allPlaces() {
    return Stream.concat(Stream.of(experiment), fallbacks.stream());
  }

  /** Moves the results of earlier runs aside. Called before the job starts. */
  void begin() {
    ExperimentDirectory.begin(experiment.toString(), runId, true);
    earlier.addAll(
        Arrays.asList(Objects.requireNonNullElse(experiment.toFile().list(), new String[0])));
    // Slurm kills coda run with its batch shell, which SIGTERM ends at once, so later is too late.
    if ("BATCH".equals(System.getenv("ENVIRONMENT")) && System.getenv("SLURM_JOB_ID") != null) {
      Log.info(
          "should Slurm end this job without a profile, run: coda recover %s --run %s"
              .formatted(Shell.word(experiment.toString()), runId));
    }
  }

  /**
   * The status of {@code coda run} after a job with this one: 0 only if the profile is in place.
   */
  int exitStatus(int ofJob) {
    if (hasProfile()) {
      return ofJob;
    }
    if (allPlaces()
        .anyMatch(each -> hasSnapshots(each) || ExperimentDirectory.holdsProfileOf(each, runId))) {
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
    nodeResults.keep().ifPresent(fallbacks::add);
    recover();
    if (!hasProfile()) {
      warnOfUnheardNodes();
    }
  }

  private void warnOfUnheardNodes() {
    NavigableMap<Integer, String> unheard = nodeResults.unheard();
    unheard
        .keySet()
        .removeIf(
            rank ->
                allPlaces()
                    .anyMatch(each -> Files.exists(new SnapshotStore(each).file(runId, rank))));
    if (!unheard.isEmpty()) {
      Log.warn(
          "no snapshot of %s came from %s. If there is a folder 'snapshots' there in %s or %s, copy it into a new directory COPY, and run: coda recover %s COPY --run %s"
              .formatted(
                  RankList.phrase(unheard.keySet().stream().mapToInt(rank -> rank).toArray()),
                  String.join(", ", new TreeSet<>(unheard.values())),
                  experiment,
                  fallbacks.get(1),
                  Shell.word(experiment.toString()),
                  runId));
    }
  }

  private void recover() {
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
      String node = System.getenv("SLURMD_NODENAME");
      Log.warn(
          "cannot use %s (%s); trying %s%s."
              .formatted(places.get(0), e, places.get(1), node == null ? "" : " on " + node));
      publish(recovery, places.subList(1, places.size()));
    }
  }
}
