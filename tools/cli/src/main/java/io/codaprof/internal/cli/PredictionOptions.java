package io.codaprof.internal.cli;

import io.codaprof.internal.Log;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.model.report.ModelValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What to predict, and for which parameters. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PredictionOptions {
  @Mixin ScenarioOptions scenario;

  @Parameters(index = "1..*", paramLabel = "NAME=VALUE", description = ScenarioOptions.ASSIGNMENTS)
  List<String> assignments = new ArrayList<>();

  @Option(
      names = "--function",
      paramLabel = "F",
      description = "What to predict instead of the whole program, such as cg or 'snd(1600)'.")
  String function = ModelFile.PROGRAM + "()";

  ModelValue predict() throws IOException {
    return new ModelValue(scenario.read(assignments), function, Log::warn);
  }
}
