package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.List;

/** A sum, minimum or maximum for each call path, merged over the locations. */
public final class OwnValues {
  private final Metric metric;
  private final double[] values;

  public OwnValues(CubeFile file, Metric metric, Progress progress) throws IOException {
    this.metric = metric;
    values = new double[file.callPaths().size()];
    if (metric.kind().isSum()) {
      RowAccess.sweep(
          file,
          metric,
          progress,
          (path, row) ->
              values[path.id()] = SpecialRegions.counts(metric, path) ? Totals.sum(row) : 0);
      return;
    }
    for (CallPath path : file.callPaths()) {
      double extreme = Double.NaN;
      for (double cell : RowAccess.exclusive(file, metric, path)) {
        extreme = merge(extreme, cell);
      }
      values[path.id()] = extreme;
      progress.at(path.id() + 1, values.length);
    }
  }

  /** Whether the values of several call paths can be merged into one number. */
  public static boolean suit(Metric metric) {
    return PathSums.isSummable(metric)
        || metric.kind() == Metric.Kind.MINIMUM
        || metric.kind() == Metric.Kind.MAXIMUM;
  }

  /** The value of these call paths together; NaN for an extreme that none of them has. */
  public double of(List<CallPath> paths) {
    double merged = metric.kind().isSum() ? 0 : Double.NaN;
    for (CallPath path : paths) {
      merged = merge(merged, values[path.id()]);
    }
    return merged;
  }

  private double merge(double a, double b) {
    if (metric.kind().isSum()) {
      return a + b;
    }
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return Double.isNaN(a) ? b : a;
    }
    return metric.kind() == Metric.Kind.MINIMUM ? Math.min(a, b) : Math.max(a, b);
  }
}
