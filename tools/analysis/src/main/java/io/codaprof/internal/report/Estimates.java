package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** What sampling has estimated for each call path. All is 0 in a file that was not sampled. */
public final class Estimates {
  private final CubeFile file;
  private final Scope scope;
  private final Map<String, Totals> totals = new ConcurrentHashMap<>();

  public Estimates(CubeFile file, Scope scope) {
    this.file = file;
    this.scope = scope;
  }

  public static boolean areIn(CubeFile file) {
    return ReportMetrics.sum(file, Inferred.GC_CAUSED.name()).isPresent();
  }

  public static boolean isEstimate(CubeFile file, Metric metric) {
    return areIn(file)
        && Inferred.ESTIMATES.stream().anyMatch(each -> each.name().equals(metric.name()));
  }

  /** Whether the native sampler told, on every rank that says, what running threads did. */
  public static boolean haveStacks(CubeFile file) {
    return areIn(file)
        && file.groups().stream()
            .noneMatch(group -> "false".equals(group.attributes().get(Inferred.STACKS)));
  }

  /** The seconds between two samples, or 0. */
  public double interval() {
    return file.groups().stream()
        .mapToDouble(group -> RegionMarks.number(group.attributes(), Inferred.INTERVAL))
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  /** Reads the metric when it is first asked for. */
  public Totals of(MetricDef estimate) throws IOException {
    Totals found = totals.get(estimate.name());
    return found != null ? found : read(estimate, (path, row) -> {});
  }

  /** For each location, how long its threads waited for a core in the call paths that count. */
  double[] withoutCore(Predicate<CallPath> counts) throws IOException {
    double[] sums = new double[file.locations().size()];
    read(
        Inferred.RUNNABLE_TIME,
        (path, row) -> {
          if (counts.test(path)) {
            Arrays.setAll(sums, id -> sums[id] + row[id]);
          }
        });
    return sums;
  }

  private Totals read(MetricDef estimate, RowAccess.RowConsumer listener) throws IOException {
    double[] own = new double[file.callPaths().size()];
    Optional<Metric> metric = stored(estimate);
    if (metric.isPresent()) {
      RowAccess.sweep(
          file,
          metric.get(),
          Progress.NONE,
          (path, row) -> {
            own[path.id()] = Totals.sum(row);
            listener.accept(path, row);
          });
    }
    Totals found = new Totals(scope, own, false);
    totals.put(estimate.name(), found);
    return found;
  }

  /** The sum of these call paths' own values, for each location. */
  public double[] row(MetricDef estimate, List<CallPath> paths) throws IOException {
    Optional<Metric> metric = stored(estimate);
    return metric.isPresent()
        ? Imbalance.rowOf(file, metric.get(), paths)
        : new double[file.locations().size()];
  }

  /** For each location, the part of a call path's work in which the thread stood still. */
  public double[] stopped(CallPath path, Activity activity, double[] time) throws IOException {
    double[] stopped = new double[time.length];
    // To wait for a device is what I/O is.
    List<MetricDef> states =
        activity == Activity.IO
            ? List.of(Inferred.GC_TIME, Inferred.BLOCKED_TIME)
            : List.of(Inferred.GC_TIME, Inferred.BLOCKED_TIME, Inferred.WAITING_TIME);
    for (MetricDef state : states) {
      if (of(state).own(path) > 0) {
        double[] row = row(state, List.of(path));
        Arrays.setAll(stopped, id -> Math.max(0, Math.min(time[id], stopped[id] + row[id])));
      }
    }
    return stopped;
  }

  /** The sum of these call paths' own values for each location; of time, less what stood still. */
  double[] work(Metric metric, List<CallPath> paths) throws IOException {
    double[] sums = new double[file.locations().size()];
    for (CallPath path : paths) {
      double[] row = RowAccess.exclusive(file, metric, path);
      double[] stopped =
          ReportMetrics.isTime(metric)
              ? stopped(path, Activity.of(path.region()), row)
              : new double[row.length];
      Arrays.setAll(sums, id -> sums[id] + row[id] - stopped[id]);
    }
    return sums;
  }

  private Optional<Metric> stored(MetricDef estimate) {
    return areIn(file) ? ReportMetrics.sum(file, estimate.name()) : Optional.empty();
  }
}
