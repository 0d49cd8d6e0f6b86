package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * What one pass over an additive metric tells. Its size follows the call paths plus the locations.
 *
 * @param work for time, the totals of computation and I/O alone, less the pauses and waits that
 *     sampling found in them; for other metrics the same as {@code totals}
 * @param activities of each call path, by its id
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
    List<Activity> activities,
    Map<Activity, Double> split,
    List<Imbalance> imbalances,
    List<RankLoad> ranks,
    RankLoads loads,
    Estimates estimates,
    Groupings groupings,
    WholeRun wholeRun) {

  public static Survey of(CubeFile file, Metric metric, Scope scope, Progress progress)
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
    double[] stopped = new double[activities.length];
    Estimates estimates = new Estimates(file, scope);
    boolean sampled = time && Estimates.areIn(file);
    Threads threads = new Threads(file);
    boolean ofVisits = SpecialRegions.countsVisits(metric);
    Predicate<CallPath> isLowerBound = ReportMetrics.lowerBounds(file, metric);
    RankLoads loads = new RankLoads(file);
    ImbalanceFinder imbalances = new ImbalanceFinder(file, metric, threads, scope, estimates);
    RowAccess.sweep(
        file,
        metric,
        progress,
        (path, row) -> {
          if (!SpecialRegions.counts(metric, path)) {
            return;
          }
          int id = path.id();
          own[id] = Totals.sum(row);
          if (sampled && activities[id].isWork()) {
            double[] still = estimates.stopped(path, activities[id], row);
            Arrays.setAll(row, location -> row[location] - still[location]);
            stopped[id] = Totals.sum(still);
            loads.add(path, Activity.WAITING, still);
          }
          if (time) {
            loads.add(path, activities[id], row);
          }
          if (scope.contains(path) && (!time || activities[id].isWork())) {
            work[id] = own[id] - stopped[id];
            if (!isLowerBound.test(path)) {
              imbalances.add(path, row);
            }
          }
        });
    Map<Activity, Double> split = new EnumMap<>(Activity.class);
    for (CallPath path : scope.paths()) {
      split.merge(activities[path.id()], own[path.id()] - stopped[path.id()], Double::sum);
      split.merge(Activity.WAITING, stopped[path.id()], Double::sum);
    }
    Totals totals = new Totals(scope, own, ofVisits);
    Totals ofWork = new Totals(scope, work, ofVisits);
    if (!time && MixedCaptures.areIn(metric, scope.paths())) {
      totals.keepOnlyValues(scope);
    }
    double[] withoutCore =
        time
            ? estimates.withoutCore(path -> activities[path.id()] == Activity.COMPUTATION)
            : new double[0];
    return new Survey(
        file,
        metric,
        scope,
        threads,
        totals,
        ofWork,
        List.of(activities),
        split,
        imbalances.result(),
        time
            ? threads.ranks().stream().map(rank -> loads.load(rank, withoutCore)).toList()
            : List.of(),
        loads,
        estimates,
        new Groupings(scope, totals, ofWork),
        new WholeRun());
  }

  /** Whether this is time, of which a part that counts as work may have been waiting. */
  public boolean mayHideWaiting() {
    return ReportMetrics.isTime(metric) && WithoutAgent.is(file) && !Estimates.areIn(file);
  }

  public Activity activity(CallPath path) {
    return activities.get(path.id());
  }

  public double value(Activity activity) {
    return split.getOrDefault(activity, 0.0);
  }

  /**
   * The part of an activity that rests on samples: all but the own values of its measured regions.
   */
  public double inferred(Activity activity) {
    double measured = 0;
    for (CallPath path : scope.paths()) {
      if (!InferredRegions.is(path.region()) && activity(path) == activity) {
        measured += (activity.isWork() ? work : totals).own(path);
      }
    }
    double rest = value(activity) - measured;
    return rest > 1e-9 * value(activity) ? rest : 0;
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

  public Cores cores() {
    return wholeRun.cores(this);
  }

  /** Whether pauses left ranks with different parts of the run, which look like uneven work. */
  public boolean hasUnevenPauses() {
    return wholeRun.hasUnevenPauses(this);
  }

  public Traffic traffic() {
    return wholeRun.traffic(this);
  }

  /** The flat profile: the region with the largest own value first. */
  public List<PathGroup> regions() {
    return groupings.regions();
  }

  /** The regions that have work, the one with most first. */
  public List<PathGroup> costliestWork() {
    return groupings.costliestWork();
  }

  /** The part of these call paths' own values that the thread with most of them has. */
  public double largestThreadShare(List<CallPath> paths) throws IOException {
    return largestShare(paths, Imbalance.rowOf(file, metric, paths));
  }

  /** The same for an estimate. */
  public double largestThreadShare(MetricDef estimate, List<CallPath> paths) throws IOException {
    return largestShare(paths, estimates.row(estimate, paths));
  }

  private double largestShare(List<CallPath> paths, double[] row) throws IOException {
    double[] visiting = threads.visiting(paths, row);
    double largest = 0;
    for (int id = 0; id < row.length; id++) {
      largest = Math.max(largest, row[id] / Math.max(1, visiting[id]));
    }
    return largest == 0 ? 0 : largest / Totals.sum(row);
  }

  public List<Branch> hotPath() {
    return groupings.hotPath();
  }
}
