package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.generate.FitWarnings;
import io.codaprof.internal.model.generate.Generator;
import io.codaprof.internal.model.generate.Ranking;
import io.codaprof.internal.model.generate.Run;
import io.codaprof.internal.model.generate.Runs;
import io.codaprof.internal.model.language.ModelFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "generate",
    description = "Writes a model from the profiles of one or more runs.",
    footer = {
      "  coda model generate runs -o app.model",
      "  coda model generate runs --metric bytes_sent -o traffic.model"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ModelGenerateCommand implements Callable<Integer> {
  static final String RUNS = "A directory of runs named like app.p4.n100.r1, or one run.";

  private static final int SHOWN_PATHS = 5;

  @Parameters(paramLabel = "DIR", description = RUNS)
  Path directory;

  @Option(names = "--metric", paramLabel = "NAME", description = "What to model (default: time).")
  String metric = ModelFile.DEFAULT_METRIC;

  @Option(names = "--ignore-annotations", description = "Fit every call path instead.")
  boolean ignoreAnnotations;

  @Mixin OutputOption output;

  @Override
  public Integer call() throws IOException {
    Runs found = Runs.in(directory, Log::warn);
    output.check(found.files());
    boolean annotated = found.annotated() && !ignoreAnnotations;
    List<Run> runs = found.load(metric, annotated);
    FitWarnings.about(runs).forEach(Log::warn);
    Fitting fitting = new Fitting();
    String model = Generator.generate(runs, metric, points -> fitting.fit(points).formula());
    FitWarnings.aboutRegimes(runs, fitting).forEach(Log::warn);
    output.write(out -> out.write(model));
    if (output.file != null) {
      if (!annotated && runs.size() > 1) {
        OutputOption.print(out -> Ranking.of(runs, metric, fitting).writeText(SHOWN_PATHS, out));
      }
      Log.info("Wrote " + output.file);
    }
    return ExitCode.OK;
  }
}
