package io.codaprof.internal.model.fit;

import io.codaprof.internal.analysis.Median;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;

/** Measurements with one value, the mean of the repetitions, for each setting of parameters. */
final class MeanMeasurements {
  /** Errors below this tell no two formulas apart, unless one is exact. */
  private static final double LEAST_NOISE = 0.005;

  /** A repetition that is this many times the median is an outlier, not part of the usual noise. */
  private static final double OUTLIER = 2.5;

  final List<SortedMap<String, Double>> settings;
  final double[] values;

  /** What an error at each setting is relative to. It is never 0. */
  final double[] scales;

  /** The relative error that the repetitions leave in a value. */
  final double noise;

  MeanMeasurements(List<Point> points) {
    Map<SortedMap<String, Double>, List<Double>> groups = new LinkedHashMap<>();
    for (Point point : points) {
      groups.computeIfAbsent(point.parameters(), key -> new ArrayList<>()).add(point.value());
    }
    settings = List.copyOf(groups.keySet());
    List<double[]> repetitions =
        groups.values().stream().map(each -> each.stream().mapToDouble(x -> x).toArray()).toList();
    values = repetitions.stream().mapToDouble(MeanMeasurements::usualMean).toArray();
    double least = Arrays.stream(values).map(Math::abs).filter(x -> x > 0).min().orElse(1);
    scales = Arrays.stream(values).map(value -> Math.max(Math.abs(value), least)).toArray();
    double[] scatter =
        IntStream.range(0, values.length)
            .filter(i -> repetitions.get(i).length > 1)
            .mapToDouble(i -> scatter(i, repetitions.get(i)))
            .toArray();
    noise = Math.max(LEAST_NOISE, Median.of(scatter));
  }

  /**
   * Noise comes in bursts. Most short runs miss them, so their median is too low for a long one.
   */
  private static double usualMean(double[] values) {
    double median = Median.of(values);
    return median
        + Arrays.stream(values)
            .filter(value -> Math.abs(value) <= OUTLIER * Math.abs(median))
            .map(value -> value - median)
            .average()
            .orElse(0);
  }

  /** Relative to the mean of both sizes, so that one wild prediction counts 2 at most. */
  double error(int setting, double predicted) {
    double error =
        2 * Math.abs(predicted - values[setting]) / (scales[setting] + Math.abs(predicted));
    return error < 2 ? error : 2;
  }

  /** The cross-validated error of the median. */
  double errorOfConstant() {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      double[] others = Arrays.copyOf(values, values.length - 1);
      System.arraycopy(values, i + 1, others, i, others.length - i);
      sum += error(i, Median.of(others));
    }
    return values.length < 2 ? Double.NaN : sum / values.length;
  }

  private double scatter(int setting, double[] repetitions) {
    double[] errors = Arrays.stream(repetitions).map(each -> error(setting, each)).toArray();
    return Median.of(errors) / Math.sqrt(repetitions.length);
  }
}
