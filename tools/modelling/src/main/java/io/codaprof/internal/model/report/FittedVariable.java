package io.codaprof.internal.model.report;

import io.codaprof.internal.model.fit.Fit;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.fit.Interval;
import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.model.language.Measurements;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentMap;

/**
 * A variable that still has the formula that was fitted, at the parameters of a prediction.
 *
 * @param interval holds the variable's value
 */
record FittedVariable(
    String name,
    double value,
    List<Point> points,
    SortedMap<String, Double> target,
    Fit fit,
    Interval interval) {
  /** Narrower than this share of the value, an interval is only the rounding of the formula. */
  private static final double ROUNDING = 1e-9;

  /** A parameter without a known value keeps that of one of the runs. */
  static FittedVariable of(
      Measurements measured,
      double value,
      Map<String, Double> parameters,
      ConcurrentMap<String, Fit> fits) {
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < measured.settings().size(); i++) {
      for (double each : measured.values().get(i)) {
        points.add(new Point(measured.settings().get(i), each));
      }
    }
    SortedMap<String, Double> target = new TreeMap<>(points.get(0).parameters());
    target.replaceAll(parameters::getOrDefault);
    Fit fit = fits.computeIfAbsent(measured.name(), key -> new Fitting().fit(points));
    return fitted(measured.name(), value, points, target, fit);
  }

  private static FittedVariable fitted(
      String name, double value, List<Point> points, SortedMap<String, Double> target, Fit fit) {
    Interval interval = fit.interval(target);
    boolean exact = interval.width() <= ROUNDING * Math.abs(value);
    return new FittedVariable(
        name,
        value,
        points,
        target,
        fit,
        exact ? new Interval(value, value) : interval.with(value));
  }

  /** What would be known after one more run, if it measured what the formula says. */
  FittedVariable after(SortedMap<String, Double> run) {
    List<Point> more = new ArrayList<>(points);
    more.add(new Point(run, fit.at(run)));
    return run.keySet().equals(target.keySet()) && Double.isFinite(fit.at(run))
        ? fitted(name, value, more, target, new Fitting().fit(more))
        : this;
  }

  /** The distinct values that a parameter had in the runs, in rising order. */
  double[] measured(String parameter) {
    return points.stream()
        .mapToDouble(point -> point.parameters().getOrDefault(parameter, Double.NaN))
        .distinct()
        .sorted()
        .toArray();
  }

  /** Runs that are worth a thought: the nearest to the target, and up to twice as far out. */
  List<SortedMap<String, Double>> nextRuns() {
    SortedMap<String, Double> nearest = new TreeMap<>(target);
    nearest.replaceAll((parameter, wanted) -> within(1, parameter, wanted));
    SortedMap<String, Double> farthest = new TreeMap<>(target);
    farthest.replaceAll((parameter, wanted) -> within(2, parameter, wanted));
    List<SortedMap<String, Double>> runs = new ArrayList<>(List.of(farthest));
    farthest.forEach(
        (parameter, further) -> {
          SortedMap<String, Double> run = new TreeMap<>(nearest);
          run.put(parameter, further);
          runs.add(run);
        });
    return runs.stream().distinct().toList();
  }

  private double within(int factor, String parameter, double wanted) {
    double[] values = measured(parameter);
    double least = values[0] / factor;
    return Math.min(
        factor * values[values.length - 1],
        Math.max(values[0] == Math.rint(values[0]) ? Math.ceil(least) : least, wanted));
  }
}
