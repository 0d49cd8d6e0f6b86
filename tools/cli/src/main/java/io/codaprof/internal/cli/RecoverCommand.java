package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.MessageText;
import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.finalization.Summary;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.recovery.Recovery;
import io.codaprof.internal.snapshot.SnapshotStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "recover",
    description = "Builds a partial profile from the snapshots of a run that has not finished.",
    footer = {"  coda recover results", "  coda recover results coda-rescue --aggregation key"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RecoverCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description = "Experiment directories with snapshots. The first gets profile.cubex.")
  List<Path> directories;

  @Option(
      names = "--aggregation",
      paramLabel = "S",
      converter = StrategyName.class,
      completionCandidates = StrategyName.class,
      description = "The strategy: ${COMPLETION-CANDIDATES}. Default: that of the run.")
  @Nullable Aggregation strategy;

  @Option(names = "--run", paramLabel = "ID", description = "Which run, if there are several.")
  @Nullable String run;

  @Override
  public Integer call() throws IOException {
    Path target = directories.get(0);
    // The target may be new if the snapshots are elsewhere.
    for (Path source : directories.subList(directories.size() > 1 ? 1 : 0, directories.size())) {
      if (!Files.isDirectory(source)) {
        throw new IOException(source + " is not a directory. Name an experiment directory.");
      }
    }
    String runId = chosenRun();
    if (Recovery.isComplete(target, runId)
        || !publish(
            new Recovery(directories, runId, Optional.ofNullable(strategy), Log::warn), target)) {
      Log.info(
          "%s is the complete profile of the run %s, so there is nothing to recover."
              .formatted(target.resolve(ExperimentDirectory.PROFILE), runId));
    }
    return ExitCode.OK;
  }

  /** Tells what it wrote. Returns false if the run's complete profile is there instead. */
  static boolean publish(Recovery recovery, Path target) throws IOException {
    Optional<Summary> written = recovery.publishIn(target);
    written.ifPresent(summary -> Log.info(summary.text() + recovery.notice(summary.file())));
    return written.isPresent();
  }

  private void refuseIfEarlier(String only) throws IOException {
    for (Path directory : directories) {
      if (!new SnapshotStore(directory).files(only).isEmpty()
          && LatestRun.after(only, directory).isPresent()) {
        throw new IOException(
            MessageText.printable(
                "the snapshots in %s are of an earlier run, and the latest has left none. To recover the earlier one, add --run %s."
                    .formatted(directory, only)));
      }
    }
  }

  private String chosenRun() throws IOException {
    SortedSet<String> runs = Recovery.runsIn(directories);
    if (runs.isEmpty()) {
      throw new IOException(
          "there is no snapshot in %s. A run that finishes leaves none; otherwise name the directory that holds 'snapshots'."
              .formatted(String.join(", ", directories.stream().map(Path::toString).toList())));
    }
    if (run == null && runs.size() == 1) {
      refuseIfEarlier(runs.first());
    }
    if (run == null ? runs.size() == 1 : runs.contains(run)) {
      return run == null ? runs.first() : run;
    }
    String latest =
        LatestRun.in(directories.get(0))
            .filter(id -> runs.contains(id))
            .map(id -> ", of which " + id + " is the latest")
            .orElse("");
    String cause =
        run == null
            ? "the snapshots are of several runs" + latest
            : "no snapshot is of the run " + run;
    throw new IOException(
        MessageText.printable(cause + ". Choose with --run: " + String.join(", ", runs) + "."));
  }
}
