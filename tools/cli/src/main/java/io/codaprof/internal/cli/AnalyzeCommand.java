package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.FileModes;
import io.codaprof.internal.Log;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.report.render.AnalysisText;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.traces.analyze.TraceAnalysis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "analyze",
    description = "Finds the waiting in a traced run, its causes and the critical path.",
    footer = {"  coda analyze results", "  coda analyze results -o waiting.cubex"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AnalyzeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "DIR",
      description = "The experiment directory of a traced run, or one trace-* folder.")
  Path directory;

  @Mixin OutputOption output = new OutputOption();

  @Override
  public Integer call() throws IOException {
    Path target = analyse(LatestTrace.open(directory, "analyse"));
    try (CubeFile written = CubeFile.open(target)) {
      List<String> lines = AnalysisText.lines(written);
      OutputOption.print(out -> out.write(String.join("\n", lines) + "\n"));
    }
    Log.info("Wrote " + target);
    return ExitCode.OK;
  }

  /** The analysis beside the logs, which is written unless it is there and of these logs. */
  static Path upToDate(Trace trace) throws IOException {
    Path stored = trace.folder().resolve(Analysed.FILE);
    if (Files.exists(stored)) {
      try (CubeFile file = CubeFile.open(stored)) {
        if (Analysed.isOf(file, Analysed.logBytes(trace.folder()))) {
          return stored;
        }
      }
    }
    return new AnalyzeCommand().analyse(trace);
  }

  private Path analyse(Trace trace) throws IOException {
    Path target = chooseTarget(trace);
    TraceAnalysis analysis;
    try (Terminal.ProgressBar bar = Terminal.progress("Analysing")) {
      analysis = TraceAnalysis.of(trace, target.toAbsolutePath().resolveSibling("."), bar);
    }
    output.create(
        temporary -> {
          analysis.write(temporary);
          return temporary;
        });
    analysis.warnings().forEach(Log::warn);
    return target;
  }

  private Path chooseTarget(Trace trace) throws IOException {
    Path target = output.file;
    if (target == null) {
      if (!Files.isWritable(trace.folder())) {
        throw new IOException(
            "you cannot write to " + trace.folder() + ". Copy it, or use coda analyze -o FILE.");
      }
      // An analysis there holds nothing that the logs do not.
      target = trace.folder().resolve(Analysed.FILE);
      output.file = target;
      output.force = true;
      if (!FileModes.isRestricted(target)) {
        // It tells much the same as the profile, which a run that died has not left.
        Path profile = trace.folder().toRealPath().resolveSibling(ExperimentDirectory.PROFILE);
        output.model = Files.exists(profile) ? profile : target.resolveSibling("0.codalog");
      }
    } else {
      Failures.require(
          spec,
          target.toString().endsWith(".cubex"),
          "-o writes a CUBE file, so its name must end in .cubex");
    }
    output.check(List.of());
    return target;
  }
}
