package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * What one pass over an additive metric tells. Its size follows the call paths plus the locations.
 *
 * @param work for time, the totals of computation and I/O alone, since waiting is only a symptom;
 *     for other metrics the same as {@code totals}
 * @param imbalances of work, the largest excess first
 * @param ranks for time, over the whole run whatever the scope; empty for other metrics
 */
public record Survey(
    CubeFile file,
    Metric metric,
    Scope scope,
    Threads threads,
    Totals totals,
    Totals work,
    Map<Activity, Double> split,
    List<Imbalance> imbalances,
    List<RankLoad> ranks) {

  public static Survey of(CubeFile file, Metric metric, Scope scope, Progress progress)
      throws IOException {
    return of(file, metric, scope, progress, (path, row) -> {});
  }

  /** Also shows each row to a listener, which must not change it, and so saves that a pass. */
  public static Survey of(
      CubeFile file, Metric metric, Scope scope, Progress progress, RowAccess.RowConsumer listener)
      throws IOException {
    if (!PathSums.isSummable(metric)) {
      throw new IllegalArgumentException(metric.name() + " cannot be summed along the call tree");
    }
    Map<Integer, Activity> byRegion = new HashMap<>();
    Activity[] activities = new Activity[file.callPaths().size()];
    for (CallPath path : file.callPaths()) {
      activities[path.id()] =
          byRegion.computeIfAbsent(path.region().id(), id -> Activity.of(path.region()));
    }
    boolean time = ReportMetrics.isTime(metric);
    double[] own = new double[activities.length];
    double[] work = new double[activities.length];
    Threads threads = new Threads(file);
    RankLoads loads = new RankLoads(file);
    ImbalanceFinder imbalances = new ImbalanceFinder(file, metric, threads, scope);
    RowAccess.sweep(
        file,
        metric,
        progress,
        (path, row) -> {
          listener.accept(path, row);
          if (!ReportMetrics.counts(metric, path)) {
            return;
          }
          int id = path.id();
          own[id] = Totals.sum(row);
          if (time) {
            loads.add(path, activities[id], row);
          }
          if (scope.contains(path) && (!time || activities[id].isWork())) {
            work[id] = own[id];
            if (!ReportMetrics.isLowerBound(metric, path)) {
              imbalances.add(path, row);
            }
          }
        });
    Map<Activity, Double> split = new EnumMap<>(Activity.class);
    scope.paths().forEach(path -> split.merge(activities[path.id()], own[path.id()], Double::sum));
    return new Survey(
        file,
        metric,
        scope,
        threads,
        new Totals(scope, own, path -> ReportMetrics.isLowerBound(metric, path)),
        new Totals(scope, work, path -> ReportMetrics.isLowerBound(metric, path)),
        split,
        imbalances.result(),
        time ? threads.ranks().stream().map(loads::load).toList() : List.of());
  }

  /** Whether this is time, of which a part that counts as work may have been waiting. */
  public boolean mayHideWaiting() {
    return ReportMetrics.isTime(metric) && WithoutAgent.is(file);
  }

  public double value(Activity activity) {
    return split.getOrDefault(activity, 0.0);
  }

  /** The longest wall time of a rank, or NaN. */
  public double wall() {
    return ranks.stream()
        .filter(rank -> rank.processes() == 1 || !Double.isNaN(rank.wall()))
        .mapToDouble(RankLoad::wall)
        .max()
        .orElse(Double.NaN);
  }

  /** Adds up a value of each rank, counting a sum of ranks as often as it has members. */
  public double overRanks(ToDoubleFunction<RankLoad> value) {
    return ranks.stream().mapToDouble(rank -> rank.processes() * value.applyAsDouble(rank)).sum();
  }

  /** The flat profile: the region with the largest own value first. */
  public List<PathGroup> regions() {
    return PathGroup.by(scope, totals, path -> path.region().id());
  }

  public List<Branch> hotPath() {
    return Branch.hotPath(scope, work.whole() == 0 ? totals : work);
  }
}
