package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.reader.CsvDump;
import io.codaprof.internal.report.Notices;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "dump",
    description = "Prints every cell of one metric as CSV, by the file's own ids.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  coda dump profile.cubex --metric visits",
      "  coda dump profile.cubex --metric time --inclusive > time.csv"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DumpCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A CUBE file, or its directory.")
  private Path file;

  @Option(
      names = "--metric",
      required = true,
      paramLabel = "NAME",
      description = "The metric's unique name, such as time or visits.")
  private String metric;

  @Option(names = "--inclusive", description = "Include each call path's callees.")
  private boolean inclusive;

  @Option(names = "--names", description = "Add the names of the call path and the location.")
  private boolean names;

  @Override
  public Integer call() throws IOException {
    try (CubeFile cube = CubeFile.open(file)) {
      Notices.of(cube, metric).forEach(Log::warn);
      CsvDump.estimates(cube, metric).ifPresent(Log::info);
      Writer out = Terminal.out();
      CsvDump.write(cube, metric, inclusive, names, out);
      out.flush();
    }
    return ExitCode.OK;
  }
}
