package io.codaprof.internal.cli;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.Log;
import io.codaprof.internal.cube.PendingFile;
import io.codaprof.internal.export.Collapsed;
import io.codaprof.internal.export.Speedscope;
import io.codaprof.internal.export.Stacks;
import io.codaprof.internal.report.Notices;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.traces.export.ChromeExport;
import io.codaprof.internal.traces.export.Otf2Export;
import io.codaprof.internal.traces.export.TraceSelection;
import io.codaprof.internal.traces.export.otf2.PendingArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "export",
    description = "Converts a profile for flame graphs, or a trace for Vampir or Perfetto.",
    footer = {
      "  coda export results | flamegraph.pl --countname ns > flame.svg",
      "  coda export results -o profile.speedscope.json",
      "  coda export results --metric bytes_sent --rank 0 --thread main",
      "  coda export results --format otf2 -o archive",
      "  coda export results --format chrome --rank 0-3 --from 2s --to 2.5s -o trace.json"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExportCommand implements Callable<Integer> {
  /** Named as users type them. */
  enum Format {
    collapsed,
    speedscope,
    otf2,
    chrome
  }

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "PROFILE",
      description = "A CUBE file or its directory; for a trace, the directory.")
  Path profile;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "collapsed or speedscope (default: speedscope if -o ends in .json); for a trace, otf2"
              + " or chrome.")
  @Nullable Format format;

  @Option(names = "--metric", paramLabel = "NAME", description = "A summed metric (default: time).")
  String metric = "time";

  @Option(
      names = {"--rank", "--ranks"},
      paramLabel = "N",
      split = ",",
      description = "Only this rank; for chrome also several, as in 0,4-7.")
  List<String> ranks = new ArrayList<>();

  @Option(
      names = "--thread",
      paramLabel = "NAME",
      description = "Only the thread with this name, or this number within its rank.")
  @Nullable String thread;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = TimeConverter.Seconds.class,
      description = "For chrome: only after this time from the trace's start, as in 1.5 or 20ms.")
  double from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = TimeConverter.Seconds.class,
      description = "For chrome: only before this time.")
  double to = Double.POSITIVE_INFINITY;

  @Mixin OutputOption output;

  @Override
  public Integer call() throws IOException {
    if (format == Format.otf2) {
      exportOtf2();
    } else if (format == Format.chrome) {
      exportChrome();
    } else {
      exportProfile();
    }
    return ExitCode.OK;
  }

  private void exportOtf2() throws IOException {
    refuse("is for profiles, and otf2 holds a trace", "--metric");
    refuse(
        "does not go with otf2, whose tools need every message. Select there, or use chrome",
        "--rank",
        "--thread",
        "--from",
        "--to");
    Failures.require(spec, output.file != null, "an OTF2 archive is a directory: name it with -o");
    TraceWalk walk = walkOf(LatestTrace.open(profile, "export"));
    try (PendingArchive pending =
        new PendingArchive(Objects.requireNonNull(output.file), output.force)) {
      try (Terminal.ProgressBar bar = Terminal.progress("Exporting")) {
        Otf2Export.write(walk, pending.path(), bar);
      }
      Path anchor = pending.publish();
      warnOfGaps(walk);
      Log.info("Wrote " + anchor);
    }
  }

  private void exportChrome() throws IOException {
    refuse("is for profiles, and chrome holds a trace", "--metric");
    long start = Math.round(from * 1e9);
    long end = Math.round(to * 1e9);
    Failures.require(spec, start < end, "--to must be later than --from");
    Trace trace = LatestTrace.open(profile, "export");
    TraceWalk walk = walkOf(trace);
    TraceSelection selection = TraceSelection.of(walk, ranks, thread, start, end);
    try (Stream<Path> logs = Files.list(trace.folder())) {
      output.check(logs.filter(log -> log.toString().endsWith(".codalog")).toList());
    }
    Path scratch =
        output.file == null
            ? Path.of(System.getProperty("java.io.tmpdir"))
            : PendingFile.behindLinks(output.file).toAbsolutePath().resolveSibling(".");
    try (Terminal.ProgressBar bar = Terminal.progress("Exporting")) {
      output.write(out -> ChromeExport.write(walk, selection, scratch, out, bar));
    }
    warnOfGaps(walk);
  }

  private static TraceWalk walkOf(Trace trace) throws IOException {
    TraceWalk walk = TraceWalk.of(trace);
    if (trace.otherRuns() > 0) {
      Log.info("Using the latest run, " + trace.folder() + ". To export another, name its folder.");
    }
    return walk;
  }

  private static void warnOfGaps(TraceWalk walk) {
    walk.warnings().forEach(Log::warn);
    if (walk.unmatched() > 0) {
      Log.warn("sends and receives without a partner in the trace: " + walk.unmatched());
    }
  }

  private void refuse(String reason, String... options) {
    for (String option : options) {
      boolean given = spec.commandLine().getParseResult().hasMatchedOption(option);
      Failures.require(spec, !given, option + " " + reason);
    }
  }

  private void exportProfile() throws IOException {
    refuse("is for --format chrome, since a profile has no timeline", "--from", "--to");
    String chosen = String.join(",", ranks);
    Failures.require(
        spec,
        ranks.isEmpty() || chosen.matches("[-+]?\\d{1,9}"),
        "--rank takes one number for a profile, not '" + chosen + "'");
    Integer rank = ranks.isEmpty() ? null : Integer.valueOf(chosen);
    try (CubeFile file = CubeFile.open(profile)) {
      Notices.of(file, metric).forEach(Log::warn);
      output.check(file);
      Stacks stacks;
      try (Terminal.ProgressBar bar = Terminal.progress("Reading")) {
        stacks = new Stacks(file, metric, rank, thread, bar);
      }
      stacks.warnings().forEach(Log::warn);
      boolean json = String.valueOf(output.file).endsWith(".json");
      if (format == Format.speedscope || (format == null && json)) {
        output.write(out -> Speedscope.write(stacks, out));
      } else {
        output.write(out -> Collapsed.write(stacks, out));
      }
    }
  }
}
