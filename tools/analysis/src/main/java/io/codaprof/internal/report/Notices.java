package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.output.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What every command that shows a file's numbers says, unless it is a whole, measured run. */
public final class Notices {
  private Notices() {}

  /** Also names the regions whose values of this metric are lower bounds. */
  public static List<String> of(CubeFile file, String metric) {
    return Stream.concat(
            of(file).stream(),
            file.metric(metric).flatMap(found -> lowerBounds(file, found)).stream())
        .toList();
  }

  public static Optional<String> lowerBounds(CubeFile file, Metric metric) {
    List<CodeRegion> regions =
        file.callPaths().stream()
            .filter(ReportMetrics.lowerBounds(file, metric))
            .map(CallPath::region)
            .toList();
    List<String> names =
        regions.stream()
            .filter(RegionMarks::hasInexactVisits)
            .map(CodeRegion::name)
            .distinct()
            .toList();
    boolean split = !regions.stream().allMatch(RegionMarks::hasInexactVisits);
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Table.plain(
                "The visits of "
                    + ShortNames.some(names)
                    + " are lower bounds, as are sums that hold them."
                    + (split ? " Those of their callees are split between call paths." : "")
                    + " "
                    + CountingRemedy.advice(CountingRemedy.of(file))));
  }

  public static List<String> of(CubeFile file) {
    return Stream.of(LatestRun.notice(file), Partial.notice(file), Predicted.notice(file))
        .flatMap(Optional::stream)
        .toList();
  }
}
