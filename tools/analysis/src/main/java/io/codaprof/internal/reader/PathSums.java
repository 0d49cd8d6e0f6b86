package io.codaprof.internal.reader;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.MetricDef;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One number for each call path, by id: a metric summed over locations. */
public final class PathSums {
  private PathSums() {}

  /** The metric of this name, if its values can be added up along the call tree. */
  public static Metric summable(CubeFile file, String name) throws CubeFileException {
    List<Metric> fit = file.metrics().stream().filter(PathSums::isSummable).toList();
    for (Metric metric : fit) {
      if (metric.name().equals(name)) {
        return metric;
      }
    }
    String cause =
        file.metric(name).isPresent()
            ? "the metric " + name + " cannot be added up"
            : "there is no metric " + name;
    String names = fit.stream().map(Metric::name).collect(Collectors.joining(", "));
    throw new CubeFileException(
        file.path()
            + ": "
            + cause
            + ". Its summed metrics: "
            + (fit.isEmpty() ? "none" : names)
            + ".");
  }

  /** Whether adding the metric up along the call tree means something. */
  public static boolean isSummable(Metric metric) {
    return metric.kind().isSum()
        && !metric.name().equals(MetricDef.NUM_THREADS.name())
        && !isRate(metric);
  }

  /** Whether its type adds up, but its unit is a quotient, such as {@code bytes/sec}. */
  public static boolean isRate(Metric metric) {
    return metric.kind().isSum() && MetricDef.isRate(metric.unit());
  }

  public static boolean hasSummable(CubeFile file, String name) {
    return file.metric(name).filter(PathSums::isSummable).isPresent();
  }

  /** Each call path's own value on these locations, in one pass. Samples are no visits. */
  public static double[] exclusive(
      CubeFile file, Metric metric, List<Location> locations, Progress progress)
      throws IOException {
    int[] columns = locations.stream().mapToInt(Location::id).toArray();
    double[] sums = new double[file.callPaths().size()];
    RowAccess.sweep(
        file,
        metric,
        progress,
        (path, row) -> {
          if (!SpecialRegions.counts(metric, path)) {
            return;
          }
          for (int column : columns) {
            sums[path.id()] += row[column];
          }
        });
    for (double sum : sums) {
      if (!Double.isFinite(sum)) {
        throw new CubeFileException(
            file.path() + ": the metric " + metric.name() + " holds values that are not finite.");
      }
    }
    return sums;
  }

  /** Adds to each call path's own value those of its callees that pass the test. */
  public static double[] inclusive(CubeFile file, double[] exclusive, Predicate<CallPath> counts) {
    double[] sums = exclusive.clone();
    List<CallPath> order = Trees.preOrder(file.roots());
    for (int i = order.size() - 1; i >= 0; i--) {
      CallPath path = order.get(i);
      if (counts.test(path)) {
        path.parent().ifPresent(parent -> sums[parent.id()] += sums[path.id()]);
      }
    }
    return sums;
  }
}
