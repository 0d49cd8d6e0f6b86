package io.codaprof.internal.cli;

import io.codaprof.internal.cli.ModelFormatOption.Format;
import io.codaprof.internal.model.report.Contributions;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "explain",
    description = "Shows each term's share of a prediction.",
    footer = {
      "  coda model explain cg.model p=1024",
      "  coda model explain cg.model p=1024 --function cg -o terms.svg"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ModelExplainCommand implements Callable<Integer> {
  @Mixin PredictionOptions options;

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      converter = NonNegativeNumber.class,
      description = "Sum up the terms below this share (default: 1, for JSON 0).")
  @Nullable Double threshold;

  @Mixin ModelFormatOption formatOption;
  @Mixin OutputOption output;

  @Override
  public Integer call() throws IOException {
    options.scenario.check(output);
    Format format = formatOption.of(output);
    double percent = threshold != null ? threshold : format == Format.JSON ? 0 : 1;
    Contributions report = new Contributions(options.predict(), percent / 100);
    output.write(
        switch (format) {
          case TEXT -> report::writeText;
          case JSON -> report::writeJson;
          case SVG -> report::writeSvg;
        });
    return ExitCode.OK;
  }
}
