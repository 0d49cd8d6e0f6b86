package io.codaprof.internal.traces.analyze;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Findings;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An analysed trace, read back from its file. Times are in nanoseconds. */
record Analysis(Trace trace, Path file) {
  static final long MS = 1_000_000;

  record Segment(int rank, int thread, long from, long to) {}

  static Analysis of(Trace trace) throws IOException {
    Path file = trace.folder().resolve(Analysed.FILE);
    TraceAnalysis.of(trace, trace.folder(), Progress.NONE).write(file);
    return new Analysis(trace, file);
  }

  /** For each rank, the sum over the call paths of a region, or over all if that is empty. */
  long[] of(String region, List<MetricDef> metrics) throws IOException {
    double[] sums = new double[trace.header().ranks()];
    try (CubeFile cube = CubeFile.open(file)) {
      for (MetricDef metric : metrics) {
        for (CallPath path : cube.callPaths()) {
          if (region.isEmpty() || path.region().name().equals(region)) {
            double[] row = cube.exclusive(cube.metric(metric.name()).orElseThrow(), path);
            for (Location at : cube.locations()) {
              sums[at.group().rank()] += row[at.id()] * (metric.unit().equals("sec") ? 1e9 : 1);
            }
          }
        }
      }
    }
    return Arrays.stream(sums).mapToLong(Math::round).toArray();
  }

  long[] of(String region, MetricDef metric) throws IOException {
    return of(region, List.of(metric));
  }

  /** In the order of time. */
  List<Segment> criticalPath() throws IOException {
    List<Segment> segments = new ArrayList<>();
    CriticalPath.follow(
        trace,
        trace.folder(),
        (rank, thread, from, to) -> segments.add(0, new Segment(rank, thread, from, to)));
    return segments;
  }

  static List<Finding> findings(Path file) throws IOException {
    try (CubeFile cube = CubeFile.open(file)) {
      return Findings.of(
          Survey.of(cube, ReportMetrics.preferred(cube), Scope.all(cube), Progress.NONE));
    }
  }
}
