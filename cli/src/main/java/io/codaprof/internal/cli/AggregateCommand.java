package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.aggregate.FileAggregation;
import io.codaprof.internal.finalization.Summary;
import io.codaprof.internal.profile.Aggregation;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "aggregate",
    description = "Applies a strategy to a CUBE file, and prints the compression ratio.",
    footer = {
      "  coda aggregate results --aggregation key -o key.cubex",
      "  coda aggregate scorep-run/profile.cubex --aggregation sum --compress -o small.cubex"
    })
final class AggregateCommand implements Callable<Integer> {
  /** The share of the heap for the rows that are being read; the result needs the rest. */
  private static final int HEAP_SHARE = 8;

  @Parameters(paramLabel = "FILE", description = "A CUBE file, or a directory that holds one.")
  Path input = Path.of("");

  @Option(
      names = "--aggregation",
      required = true,
      paramLabel = "S",
      converter = StrategyName.class,
      completionCandidates = StrategyName.class,
      description = "The strategy: ${COMPLETION-CANDIDATES}.")
  Aggregation strategy = Aggregation.NONE;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "The .cubex file to write. It must not exist.")
  Path output = Path.of("");

  @Option(names = "--compress", description = "Compress the rows with zlib as well.")
  boolean compress;

  @Override
  public Integer call() throws IOException {
    Path target = Files.isDirectory(output) ? output.resolve("profile.cubex") : output;
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new CubeFileException(target + " exists. Remove it, or give -o another name.");
    }
    Files.createDirectories(target.toAbsolutePath().resolve("..").normalize());
    FileAggregation.Result result;
    long inputBytes;
    try (CubeFile file = CubeFile.open(input);
        Terminal.ProgressBar bar = Terminal.progress("Aggregating")) {
      inputBytes = Files.size(file.path());
      long budget = Runtime.getRuntime().maxMemory() / HEAP_SHARE;
      result = new FileAggregation(file, strategy).write(target, compress, budget, bar);
    }
    Summary summary = result.summary();
    Writer out = Terminal.out();
    // The files' own ratio would mostly show whether the input was gzipped.
    double ratio = (double) summary.unaggregatedBytes() / Math.max(1, summary.dataBytes());
    out.write("Wrote " + target + " (" + Summary.size(summary.fileBytes()) + ", from ");
    out.write(Summary.size(inputBytes) + "); compression ratio of the values: ");
    out.write(Summary.fixed(ratio, 2) + "\n");
    out.write(summary.compression());
    for (String remark : result.remarks()) {
      out.write(Summary.printable(remark) + "\n");
    }
    out.flush();
    return 0;
  }
}
