package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.cli.ReportCommand.Format;
import io.codaprof.internal.scaling.ScalingReport;
import io.codaprof.internal.scaling.ScalingStudy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "scaling",
    description = "Tells how a program scales, from runs on different numbers of ranks.",
    footer = {
      "  coda scaling --strong np1 np2 np4 np8",
      "  coda scaling --weak runs/* --format csv",
      "  coda view --strong np1 np2 np4 np8"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ScalingCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "RUN",
      description = "Profiles of one program. Those with equally many ranks are repetitions.")
  List<Path> runs;

  @Mixin ScalingOption scaling;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "The most call paths; 0 for all. Text has " + ScalingReport.TEXT_PATHS + ".")
  Optional<Integer> top = Optional.empty();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), csv or json.")
  Format format = Format.TEXT;

  @Option(names = "--paths", description = "In CSV, the call paths instead of the speed-up.")
  boolean paths;

  @Override
  public Integer call() throws IOException {
    Failures.require(spec, top.orElse(0) >= 0, "--top needs 0 or more call paths");
    Failures.require(
        spec,
        !paths || format == Format.CSV,
        "--paths needs --format csv; the others have both tables");
    ScalingStudy study = scaling.study(spec, runs);
    int limit = top.orElse(format == Format.TEXT ? ScalingReport.TEXT_PATHS : 0);
    ScalingReport report = new ScalingReport(study, limit == 0 ? Integer.MAX_VALUE : limit);
    switch (format) {
      case TEXT -> OutputOption.print(report::writeText);
      case JSON -> OutputOption.print(report::writeJson);
      case CSV -> {
        study.notes().forEach(Log::warn);
        OutputOption.print(out -> report.writeCsv(out, paths));
      }
    }
    return ExitCode.OK;
  }
}
