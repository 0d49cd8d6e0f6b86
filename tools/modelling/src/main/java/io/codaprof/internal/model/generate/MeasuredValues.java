package io.codaprof.internal.model.generate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.Arrays;

/** A profile as it would be without sampling, whose findings differ from run to run by chance. */
final class MeasuredValues {
  private MeasuredValues() {}

  /** Whether the call path would be there. If it is not, neither are its callees. */
  static boolean isMeasured(CallPath path) {
    return SpecialRegions.isThreads(path.region())
        ? path.children().stream().anyMatch(callee -> !callee.region().isInferred())
        : !path.region().isInferred();
  }

  /** Each call path's own value, by id and summed over all locations. */
  static double[] own(CubeFile file, Metric metric) throws IOException {
    double[] sums = new double[file.callPaths().size()];
    RowAccess.sweep(
        file, metric, Progress.NONE, (path, row) -> sums[path.id()] = Arrays.stream(row).sum());
    return sums;
  }

  /** Each measured call path's own value, by id and summed over all locations. */
  static double[] of(CubeFile file, Metric metric) throws IOException {
    double[] sums = own(file, metric);
    // A pool whose tasks no probe saw still used the CPU.
    boolean allThreads = metric.name().equals(Inferred.CPU_TIME.name());
    for (CallPath path : file.callPaths()) {
      CallPath measured = InferredRegions.measured(path);
      if (measured.id() != path.id()
          && (allThreads || !SpecialRegions.isThreads(measured.region()))) {
        sums[measured.id()] += sums[path.id()];
      }
      if (SpecialRegions.isThreads(path.region())
          && metric.name().equals(MetricDef.VISITS.name())) {
        double unmeasured = unmeasuredThreads(file, metric, path);
        sums[path.id()] -= unmeasured;
        path.parent().ifPresent(root -> sums[root.id()] -= unmeasured);
      }
    }
    return sums;
  }

  /**
   * The threads in locations that entered no region. They count as visits of {@code THREADS} and
   * the root.
   */
  private static double unmeasuredThreads(CubeFile file, Metric visits, CallPath threads)
      throws IOException {
    double[] counts = file.exclusive(visits, threads).clone();
    RowAccess.sweep(
        file,
        visits,
        Progress.NONE,
        (path, row) -> {
          if (path.parent().isPresent() && path.id() != threads.id()) {
            Arrays.setAll(counts, i -> row[i] > 0 ? 0 : counts[i]);
          }
        });
    return Arrays.stream(counts).sum();
  }
}
