package io.codaprof.internal.cli;

import io.codaprof.internal.scaling.ScalingStudy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code --strong} or {@code --weak}: a profile does not tell the size of its problem. */
final class ScalingOption {
  @Option(names = "--strong", description = "Scaling: all runs solve the same problem.")
  boolean strong;

  @Option(names = "--weak", description = "Scaling: the problem grows with the number of ranks.")
  boolean weak;

  boolean isGiven() {
    return strong || weak;
  }

  ScalingStudy study(CommandSpec spec, List<Path> runs) throws IOException {
    Failures.require(
        spec,
        strong != weak,
        "Give either --strong, if all runs solve the same problem, or --weak, if it grows with the ranks");
    try (Terminal.ProgressBar progress = Terminal.progress("Reading")) {
      return ScalingStudy.of(runs, weak, progress);
    }
  }
}
