package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.reader.CubeOpener;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description = "Tells where the time went, from a profile of Coda, Score-P or Scalasca.",
    footer = {
      "  coda report coda-demo",
      "  coda report coda-demo --view tree --root solve",
      "  coda report my-run --by task,patch",
      "  coda report coda-demo --view flat --metric bytes_sent --format csv"
    })
@SuppressWarnings("NullAway.Init")
final class ReportCommand implements Callable<Integer> {
  private static final int TEXT_ROWS = 25;

  enum Format {
    TEXT,
    CSV,
    JSON;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A CUBE file, or a directory with a profile.")
  Path file;

  @Option(
      names = "--view",
      paramLabel = "VIEW",
      description = "One of ${COMPLETION-CANDIDATES}. The default is summary.")
  Optional<View> view = Optional.empty();

  @Option(
      names = "--by",
      paramLabel = "ATTR[,ATTR]",
      description =
          "Groups by attributes of entities, or by parameters, each within the one before. 'entity' groups by the entities' names.")
  List<String> by = new ArrayList<>();

  @Option(
      names = "--metric",
      paramLabel = "NAME",
      description = "What to report instead of time. --view metrics lists the names.")
  Optional<String> metric = Optional.empty();

  @Option(
      names = "--root",
      paramLabel = "REGION",
      description = "Only this region and its callees. Class.method is enough if it is unique.")
  Optional<String> root = Optional.empty();

  @Option(names = "--rank", paramLabel = "N", description = "Only this rank, in --view threads.")
  Optional<Integer> rank = Optional.empty();

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "The most rows; 0 for all. Text has " + TEXT_ROWS + ", CSV and JSON have all.")
  Optional<Integer> top = Optional.empty();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. The default is text.")
  Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {
    Failures.require(spec, top.orElse(0) >= 0, "--top needs 0 or more rows");
    Failures.require(
        spec, view.isEmpty() || by.isEmpty(), "--by is a view of its own, so leave --view out");
    Failures.require(
        spec,
        rank.isEmpty() || view.equals(Optional.of(View.THREADS)),
        "--rank needs --view threads");
    Report.Request request =
        new Report.Request(
            view, metric, root, top.map(n -> n == 0 ? Integer.MAX_VALUE : n), by, rank);
    int rows = format == Format.TEXT ? TEXT_ROWS : Integer.MAX_VALUE;
    try (CubeFile cube = new CubeOpener().open(file)) {
      Report report;
      try (Terminal.ProgressBar progress = Terminal.progress("Reading")) {
        report = Report.of(cube, request, rows, progress);
      }
      Writer out = Terminal.out();
      switch (format) {
        case TEXT -> report.writeText(out, Terminal.colour());
        case CSV -> {
          report.notices().forEach(Log::warn);
          report.writeCsv(out);
        }
        case JSON -> report.writeJson(out);
      }
      out.flush();
    }
    return ExitCode.OK;
  }
}
