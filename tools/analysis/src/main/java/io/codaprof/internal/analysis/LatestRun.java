package io.codaprof.internal.analysis;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.MessageText;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.finalization.RunMarker;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Tells which run was the last to use an experiment directory, so that the profile, snapshots or
 * logs of another are not taken for its. An empty id stands for a run that never learnt its own.
 */
public final class LatestRun {
  private LatestRun() {}

  /** The latest run, if the directory has a marker, a profile or snapshots. */
  public static Optional<String> in(Path directory) {
    return in(directory, () -> runOf(directory.resolve(ExperimentDirectory.PROFILE)));
  }

  /** The run that came after this one, if any did. */
  public static Optional<String> after(String runId, Path directory) {
    return in(directory).filter(latest -> !latest.equals(runId));
  }

  /** The run that came after that of a directory's profile, if any did. */
  public static Optional<String> after(CubeFile file) {
    String own = file.attributes().get(Attributes.RUN_ID);
    if (own == null || !file.path().endsWith(ExperimentDirectory.PROFILE)) {
      return Optional.empty();
    }
    return in(file.path().toAbsolutePath().resolveSibling("."), () -> Optional.of(own))
        .filter(latest -> !latest.equals(own));
  }

  /** The run that came after the one whose logs began at this time, if any did. */
  public static Optional<String> afterLogs(String runId, long startedAtMillis, Path directory) {
    boolean evidenceIsNewer =
        RunMarker.read(directory).isPresent()
            || Math.max(
                    modified(directory.resolve(ExperimentDirectory.PROFILE)),
                    newestSnapshots(directory).map(Map.Entry::getValue).orElse(0L))
                > startedAtMillis;
    return after(runId, directory)
        .filter(latest -> evidenceIsNewer && !latest.equals(RankIdentity.idAfterSecondInit(runId)));
  }

  /** A sentence for every command that shows the file's numbers, if they are not the latest. */
  public static Optional<String> notice(CubeFile file) {
    return after(file)
        .map(
            later ->
                MessageText.printable(
                    "%s is of an earlier run. The latest in its directory%s has no profile there; coda status shows what it left."
                        .formatted(file.path(), later.isEmpty() ? "" : ", " + later + ",")));
  }

  private static Optional<String> in(Path directory, Supplier<Optional<String>> profiled) {
    Optional<String> marked = RunMarker.read(directory);
    if (marked.isPresent()) {
      return marked;
    }
    long written = modified(directory.resolve(ExperimentDirectory.PROFILE));
    return newestSnapshots(directory)
        .filter(run -> run.getValue() > written)
        .map(Map.Entry::getKey)
        .or(profiled);
  }

  private static Optional<Map.Entry<String, Long>> newestSnapshots(Path directory) {
    SnapshotStore store = new SnapshotStore(directory);
    return store.runs().stream()
        .map(
            run ->
                Map.entry(
                    run, store.files(run).stream().mapToLong(LatestRun::modified).max().orElse(0)))
        .max(Map.Entry.comparingByValue());
  }

  private static Optional<String> runOf(Path profile) {
    try (CubeFile file = CubeFile.open(profile)) {
      return Optional.ofNullable(file.attributes().get(Attributes.RUN_ID));
    } catch (IOException missingOrUnreadable) {
      return Optional.empty();
    }
  }

  private static long modified(Path file) {
    return file.toFile().lastModified();
  }
}
