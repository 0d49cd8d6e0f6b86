package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.MessageText;
import io.codaprof.internal.aggregate.FileAggregation;
import io.codaprof.internal.finalization.Summary;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.settings.Settings;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "aggregate",
    description = "Compresses the threads or the processes of a CUBE file, and prints the ratio.",
    footer = {
      "  coda aggregate results --aggregation key -o key.cubex",
      "  coda aggregate results --keep-processes 10%% -o few.cubex",
      "  coda aggregate scorep-run/profile.cubex --aggregation sum --compress -o small.cubex"
    })
final class AggregateCommand implements Callable<Integer> {
  /** The share of the heap for the rows that are being read; the result needs the rest. */
  private static final int HEAP_SHARE = 8;

  @Parameters(paramLabel = "FILE", description = "A CUBE file, or a directory that holds one.")
  Path input = Path.of("");

  @Option(
      names = "--aggregation",
      paramLabel = "S",
      converter = StrategyName.class,
      completionCandidates = StrategyName.class,
      description = "The strategy: ${COMPLETION-CANDIDATES}. Default: that of the file.")
  @Nullable Aggregation strategy;

  @Mixin CompressionOptions tuning = new CompressionOptions();

  @Mixin OutputOption output = new OutputOption();

  @Option(names = "--compress", description = "Compress the rows with zlib as well.")
  boolean compress;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    Path target = output.file;
    if (target == null) {
      throw new ParameterException(spec.commandLine(), "Missing -o, the .cubex file to write");
    }
    Failures.require(
        spec,
        strategy != null || tuning.keepProcesses != null,
        "Missing --aggregation or --keep-processes");
    Failures.require(
        spec,
        strategy == Aggregation.CLUSTER
            || (tuning.clusterTolerance == null && tuning.maxClusters == null),
        "--cluster-tolerance and --max-clusters need --aggregation cluster");
    Settings settings = tuning.settings(spec.commandLine());
    FileAggregation.Result result;
    long inputBytes;
    try (CubeFile file = CubeFile.open(input);
        Terminal.ProgressBar bar = Terminal.progress("Aggregating")) {
      output.check(file);
      inputBytes = Files.size(file.path());
      long budget = Runtime.getRuntime().maxMemory() / HEAP_SHARE;
      FileAggregation aggregation =
          new FileAggregation(file, strategy, settings.clustering(), settings.keeping());
      result = output.create(temporary -> aggregation.write(temporary, compress, budget, bar));
    }
    Summary summary = result.summary();
    Writer out = Terminal.out();
    // The files' own ratio would mostly show whether the input was gzipped.
    double ratio = (double) summary.unaggregatedBytes() / Math.max(1, summary.dataBytes());
    out.write("Wrote " + target + " (" + MessageText.size(summary.fileBytes()) + ", from ");
    out.write(MessageText.size(inputBytes) + "); compression ratio of the values: ");
    out.write(MessageText.fixed(ratio, 2) + "\n");
    out.write(summary.compression());
    for (String remark : result.remarks()) {
      out.write(MessageText.printable(remark) + "\n");
    }
    out.flush();
    return 0;
  }
}
