package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.MessageText;
import io.codaprof.internal.Shell;
import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.position.JobPosition;
import io.codaprof.internal.position.PositionJson;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.recovery.NewestSnapshots;
import io.codaprof.internal.recovery.Recovery;
import io.codaprof.internal.report.render.PositionText;
import io.codaprof.internal.snapshot.Snapshot;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    description = "Shows where the ranks of a running or dead job stand, from their snapshots.",
    footer = {"  coda status results", "  coda status results --format json"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StatusCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "DIR",
      arity = "1..*",
      description = "The experiment directory, and any others with its snapshots.")
  List<Path> directories;

  @Option(names = "--run", paramLabel = "ID", description = "Which run. Default: the latest.")
  @Nullable String run;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text or json. The default is text.")
  ReportCommand.Format format = ReportCommand.Format.TEXT;

  @Override
  public Integer call() throws IOException {
    Failures.require(spec, format != ReportCommand.Format.CSV, "--format must be text or json");
    Path first = directories.get(0);
    String runId =
        run != null
            ? run
            : directories.stream()
                .flatMap(each -> LatestRun.in(each).stream())
                .findFirst()
                .orElse("");
    if (Recovery.isComplete(first, runId)) {
      show(
          runId,
          "finished",
          "has finished. For its profile, run: coda report " + Shell.word(first.toString()),
          "",
          new JobPosition(List.of(), 0));
    } else if (Recovery.runsIn(directories).contains(runId)) {
      showSnapshots(runId);
    } else {
      showRecovered(first, runId);
    }
    return ExitCode.OK;
  }

  private void showSnapshots(String runId) throws IOException {
    NewestSnapshots newest =
        new NewestSnapshots(directories, runId, line -> Log.warn(MessageText.printable(line)));
    long takenAt =
        newest.snapshots().stream().mapToLong(Snapshot::takenAtMillis).max().orElseThrow();
    String missing = newest.missingRanks();
    JobPosition position = newest.position();
    show(
        runId,
        "unfinished",
        "has not finished. It has %s, and its newest snapshot is %s s old.%s%s"
            .formatted(
                NumberText.count(newest.ranks(), "rank"),
                Math.max(0, System.currentTimeMillis() - takenAt) / 1000,
                missing.isEmpty() ? "" : " Ranks without one: " + missing + ".",
                position.ranks().isEmpty()
                    ? " The snapshots do not say where the ranks stood."
                    : ""),
        missing,
        position);
  }

  /** The snapshots may have been deleted once the profile was built from them. */
  private void showRecovered(Path directory, String runId) throws IOException {
    Path profile = directory.resolve(ExperimentDirectory.PROFILE);
    if (Files.exists(profile)) {
      try (CubeFile file = CubeFile.open(profile)) {
        if (runId.equals(file.attributes().get(Attributes.RUN_ID))) {
          show(
              runId,
              "unfinished",
              "did not finish, and has a partial profile.",
              file.attributes().getOrDefault(Attributes.MISSING_RANKS, ""),
              JobPosition.of(file));
          return;
        }
      }
    }
    throw new IOException(
        MessageText.printable(
            "%s holds no snapshot of %s. Ranks save their first 15 s after they start, unless CODA_CHECKPOINT_INTERVAL is off. Try again then, or name the job's experiment directory."
                .formatted(
                    directory,
                    run != null
                        ? "the run " + run
                        : runId.isEmpty() ? "a current run" : "its latest run")));
  }

  private void show(
      String runId, String state, String sentence, String missing, JobPosition position)
      throws IOException {
    Writer out = Terminal.out();
    if (format == ReportCommand.Format.JSON) {
      new JsonReport("coda-status", 1, NumberText::exact)
          .put("run_id", runId)
          .put("state", state)
          .put("missing_ranks", missing.isEmpty() ? null : missing)
          .put("position", PositionJson.of(position))
          .write(out);
    } else {
      out.append(MessageText.printable("The run " + runId + " " + sentence)).append('\n');
      for (String line : PositionText.lines(position, UnaryOperator.identity())) {
        out.append(line).append('\n');
      }
    }
    out.flush();
  }
}
