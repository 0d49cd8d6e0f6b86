package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.export.Collapsed;
import io.codaprof.internal.export.Speedscope;
import io.codaprof.internal.export.Stacks;
import io.codaprof.internal.report.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Converts a profile for flame graphs or speedscope.",
    footer = {
      "  coda export results | flamegraph.pl --countname ns > flame.svg",
      "  coda export results -o profile.speedscope.json",
      "  coda export results --metric bytes_sent --rank 0 --thread main"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExportCommand implements Callable<Integer> {
  /** Named as users type them. */
  enum Format {
    collapsed,
    speedscope
  }

  @Parameters(paramLabel = "PROFILE", description = "A CUBE file or its directory.")
  Path profile;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "collapsed or speedscope (default: speedscope if -o ends in .json).")
  @Nullable Format format;

  @Option(names = "--metric", paramLabel = "NAME", description = "A summed metric (default: time).")
  String metric = "time";

  @Option(names = "--rank", paramLabel = "N", description = "Only this rank.")
  @Nullable Integer rank;

  @Option(
      names = "--thread",
      paramLabel = "NAME",
      description = "Only the thread with this name, or this number within its rank.")
  @Nullable String thread;

  @Mixin OutputOption output;

  @Override
  public Integer call() throws IOException {
    try (CubeFile file = CubeFile.open(profile)) {
      Notices.of(file, metric).forEach(Log::warn);
      output.check(file);
      Stacks stacks;
      try (Terminal.ProgressBar bar = Terminal.progress("Reading")) {
        stacks = new Stacks(file, metric, rank, thread, bar);
      }
      if (stacks.negativePaths() > 0) {
        Log.warn(
            "a flame graph cannot show negative values. Call paths left out: "
                + stacks.negativePaths());
      } else if (stacks.paths().isEmpty()) {
        Log.warn(metric + " is 0 on every call path there, so the export is empty.");
      }
      boolean json = String.valueOf(output.file).endsWith(".json");
      if (format == Format.speedscope || (format == null && json)) {
        output.write(out -> Speedscope.write(stacks, out));
      } else {
        output.write(out -> Collapsed.write(stacks, out));
      }
    }
    return ExitCode.OK;
  }
}
