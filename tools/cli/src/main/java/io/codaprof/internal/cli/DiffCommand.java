package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.diff.Comparison;
import io.codaprof.internal.diff.DiffFile;
import io.codaprof.internal.diff.DiffText;
import io.codaprof.internal.diff.Threshold;
import io.codaprof.internal.report.Notices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description = {
      "Compares two profiles by call path.",
      "With -o it also writes B minus A as a CUBE file."
    },
    footer = {
      "  coda diff before after",
      "  coda diff --per-rank np4 np64",
      "  coda diff before after -o change.cubex",
      "  coda diff baseline.cubex results --fail-above 10"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DiffCommand implements Callable<Integer> {
  /** Apart from 1 and 2, so that a script can tell a slow program from a broken comparison. */
  static final int SLOWER = 3;

  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "A", description = "The baseline: a file or its directory.")
  Path a;

  @Parameters(index = "1", paramLabel = "B", description = "The profile to compare with it.")
  Path b;

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "A metric in seconds to compare instead of time, such as wait_time.")
  String metric = Comparison.TIME;

  @Option(
      names = "--per-rank",
      description = "Compare the mean per rank, not the sum over all threads.")
  boolean perRank;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Show N rows of each list (default: 10). 0 shows all, with whole paths.")
  int top = 10;

  @Option(
      names = "--fail-above",
      paramLabel = "PERCENT",
      converter = NonNegativeNumber.class,
      description =
          "Exit with status 3 if a call path, with its callees, is that much slower in B.")
  @Nullable Double failAbove;

  @Option(
      names = "--noise",
      paramLabel = "SECONDS",
      converter = TimeConverter.Seconds.class,
      description = "Growth that never fails (default: 1%% of A's time, at least 0.05).")
  @Nullable Double noise;

  @Mixin OutputOption output;

  @Override
  public Integer call() throws IOException {
    Failures.require(spec, top >= 0, "--top must be 0 or more");
    Failures.require(spec, noise == null || failAbove != null, "--noise needs --fail-above");
    Failures.require(
        spec,
        output.file == null || output.file.toString().endsWith(".cubex"),
        "-o writes a CUBE file, so its name must end in .cubex; redirect the output to keep the text");
    try (CubeFile before = CubeFile.open(a);
        CubeFile after = CubeFile.open(b)) {
      output.check(before, after);
      Notices.of(before).forEach(Log::warn);
      Notices.of(after).forEach(Log::warn);
      Comparison comparison;
      try (Terminal.ProgressBar bar = Terminal.progress("Comparing")) {
        comparison = new Comparison(before, after, metric, perRank, bar);
      }
      if (output.file != null) {
        writeCube(comparison, output.file);
      }
      DiffText text = new DiffText(comparison, top, Terminal.colour());
      OutputOption.print(text::write);
      if (failAbove == null) {
        return ExitCode.OK;
      }
      OptionalDouble floor = noise == null ? OptionalDouble.empty() : OptionalDouble.of(noise);
      Threshold threshold = new Threshold(comparison, failAbove, floor);
      OutputOption.print(out -> text.writeVerdict(threshold, out));
      return threshold.isExceeded() ? SLOWER : ExitCode.OK;
    }
  }

  private void writeCube(Comparison comparison, Path target) throws IOException {
    CubeWriter.Option[] options =
        output.force
            ? new CubeWriter.Option[] {CubeWriter.Option.REPLACE}
            : new CubeWriter.Option[0];
    try (Terminal.ProgressBar bar = Terminal.progress("Writing")) {
      new DiffFile(comparison).write(target, bar, options);
    }
    Log.info("Wrote " + target);
  }
}
