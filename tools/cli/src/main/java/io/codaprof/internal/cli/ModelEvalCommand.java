package io.codaprof.internal.cli;

import io.codaprof.internal.model.report.ModelValue;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "eval",
    description = "Predicts the whole program, or one function of a model.",
    footer = {
      "  coda model eval cg.model p=1024 n=1e6",
      "  coda model eval cg.model --function 'snd(1600)' --with fast-network.model"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ModelEvalCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Mixin PredictionOptions options;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. The default is text.")
  Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {
    ModelValue prediction = options.predict();
    OutputOption.print(format == Format.JSON ? prediction::writeJson : prediction::writeText);
    return ExitCode.OK;
  }
}
