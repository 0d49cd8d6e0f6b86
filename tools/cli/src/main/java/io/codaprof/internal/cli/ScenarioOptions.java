package io.codaprof.internal.cli;

import io.codaprof.internal.model.report.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The model that a subcommand of {@code coda model} uses, and the files that redefine it. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ScenarioOptions {
  static final String ASSIGNMENTS = "Sets a name of the model, as in p=1024 or 'snd(n)=n/1e9'.";

  @Parameters(index = "0", paramLabel = "MODEL", description = "The model file.")
  Path model;

  @Option(
      names = "--with",
      paramLabel = "FILE",
      description = "Take this file's definitions over the model's. A later file wins.")
  List<Path> others = new ArrayList<>();

  Scenario read(List<String> assignments) throws IOException {
    return Scenario.read(model, others, assignments);
  }

  /** Not even --force lets a report replace the model that it is about. */
  void check(OutputOption output) throws IOException {
    List<Path> inputs = new ArrayList<>(others);
    inputs.add(model);
    output.check(inputs.stream().filter(Files::exists).toList());
  }
}
