package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.model.generate.Run;
import io.codaprof.internal.model.generate.Runs;
import io.codaprof.internal.model.report.FitPage;
import io.codaprof.internal.model.report.ModelErrors;
import io.codaprof.internal.model.report.Scenario;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
    name = "check",
    description = "Compares each sub-model with what runs have measured.",
    footer = {
      "  coda model check cg.model runs",
      "  coda model check cg.model runs -o errors.svg",
      "  coda model check cg.model runs -o fits.html"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ModelCheckCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON,
    SVG,
    HTML;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Spec private CommandSpec spec;
  @Mixin ScenarioOptions options;

  @Parameters(index = "1", paramLabel = "DIR", description = "A directory of runs, or one run.")
  Path directory;

  @Parameters(index = "2..*", paramLabel = "NAME=VALUE", description = ScenarioOptions.ASSIGNMENTS)
  List<String> assignments = new ArrayList<>();

  @Option(names = "--captured", description = "Give the model the values that each run captured.")
  boolean captured;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Show the N largest functions (default: 15); 0 for all. JSON has all.")
  int top = 15;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. The default is the ending of -o, or text.")
  Optional<Format> stated = Optional.empty();

  @Mixin OutputOption output;

  @Override
  public Integer call() throws IOException {
    Failures.require(spec, top >= 0, "--top must be 0 or more");
    Format format =
        stated.orElseGet(() -> ModelFormatOption.byEnding(spec, output, Format.values()));
    options.check(output);
    Scenario scenario = options.read(assignments);
    Runs found = Runs.in(directory, Log::warn);
    output.check(found.files());
    List<Run> runs = found.loadLike(scenario.metric(), scenario.sources());
    ModelErrors report = new ModelErrors(scenario, runs, captured, Log::warn);
    int rows = top == 0 ? Integer.MAX_VALUE : top;
    output.write(
        switch (format) {
          case TEXT -> out -> report.writeText(out, rows);
          case JSON -> report::writeJson;
          case SVG -> out -> report.writeSvg(out, rows);
          case HTML -> {
            FitPage page = new FitPage(scenario, report);
            yield out -> page.write(out, rows);
          }
        });
    return ExitCode.OK;
  }
}
