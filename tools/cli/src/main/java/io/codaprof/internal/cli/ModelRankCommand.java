package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.cli.ModelEvalCommand.Format;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.generate.FitWarnings;
import io.codaprof.internal.model.generate.Ranking;
import io.codaprof.internal.model.generate.Run;
import io.codaprof.internal.model.generate.Runs;
import io.codaprof.internal.model.language.ModelFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
    name = "rank",
    description = "Ranks call paths by how fast they grow with the parameters of the runs.",
    footer = {
      "  coda model rank runs",
      "  coda model rank runs --metric time,visits --format json"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ModelRankCommand implements Callable<Integer> {
  private static final int TEXT_ROWS = 20;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = ModelGenerateCommand.RUNS)
  Path directory;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      split = ",",
      defaultValue = ModelFile.DEFAULT_METRIC,
      description = "The metrics to rank by (default: time).")
  List<String> metrics;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Show N call paths (default: 20, for JSON all). 0 shows all, with whole paths.")
  Optional<Integer> limit = Optional.empty();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. The default is the ending of -o, or text.")
  Optional<Format> stated = Optional.empty();

  @Mixin OutputOption output;

  @Override
  public Integer call() throws IOException {
    Format format =
        stated.orElseGet(() -> ModelFormatOption.byEnding(spec, output, Format.values()));
    int top = limit.orElse(format == Format.JSON ? 0 : TEXT_ROWS);
    Failures.require(spec, top >= 0, "--top must be 0 or more");
    Runs found = Runs.in(directory, Log::warn);
    output.check(found.files());
    Fitting fitting = new Fitting();
    List<Ranking> rankings = new ArrayList<>();
    for (String metric : metrics) {
      List<Run> runs = found.load(metric, false);
      if (rankings.isEmpty()) {
        FitWarnings.about(runs).forEach(Log::warn);
      }
      rankings.add(Ranking.of(runs, metric, fitting));
    }
    output.write(
        out -> {
          if (format == Format.JSON) {
            Ranking.writeJson(rankings, top, out);
            return;
          }
          for (int i = 0; i < rankings.size(); i++) {
            out.write(i == 0 ? "" : "\n");
            rankings.get(i).writeText(top, out);
          }
        });
    return ExitCode.OK;
  }
}
