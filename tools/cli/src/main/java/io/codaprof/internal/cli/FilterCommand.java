package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.report.Notices;
import io.codaprof.internal.scoring.FilterText;
import io.codaprof.internal.scoring.Proposal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "filter",
    description = "Proposes a filter for hot, short regions, and says what it saves.",
    footer = {
      "  coda filter results",
      "  coda filter results --max-time 20 -o app.filter",
      "  coda run -np 4 --filter app.filter -jar app.jar"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FilterCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PROFILE", description = "A CUBE file or its directory.")
  Path profile;

  @Option(
      names = "--min-visits",
      paramLabel = "N",
      converter = NonNegativeNumber.class,
      description = "Hot: at least N visits over all threads (default: 10000).")
  double minVisits = 10_000;

  @Option(
      names = "--max-time",
      paramLabel = "MICROSECONDS",
      converter = TimeConverter.Microseconds.class,
      description = "Short: a mean visit, with callees, up to this (default: 4).")
  double maxSeconds = 4e-6;

  @Option(
      names = "--visit-cost",
      paramLabel = "NANOSECONDS",
      converter = TimeConverter.Nanoseconds.class,
      description = "What measuring one visit costs (default: 75).")
  double visitSeconds = 75e-9;

  @Mixin OutputOption output;

  @Override
  public Integer call() throws IOException {
    Proposal.Criteria criteria =
        new Proposal.Criteria((long) Math.ceil(minVisits), maxSeconds, visitSeconds);
    try (CubeFile file = CubeFile.open(profile)) {
      Notices.of(file).forEach(Log::warn);
      output.check(file);
      FilterText text;
      try (Terminal.ProgressBar bar = Terminal.progress("Reading")) {
        text = new FilterText(new Proposal(file, criteria, bar));
      }
      output.write(text::write);
      if (output.file != null) {
        Log.info("Wrote " + output.file + "\n" + String.join("\n", text.summary()));
      }
    }
    return ExitCode.OK;
  }
}
