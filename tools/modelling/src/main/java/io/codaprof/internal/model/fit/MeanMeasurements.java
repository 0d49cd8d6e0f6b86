package io.codaprof.internal.model.fit;

import io.codaprof.internal.analysis.Median;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Measurements with one value, the mean of the repetitions, for each setting of parameters. */
final class MeanMeasurements {
  /** The relative noise to expect of runs that cannot show their own. */
  static final double USUAL_NOISE = 0.1;

  /** Errors below this tell no two formulas apart, unless one is exact. */
  private static final double LEAST_NOISE = 0.002;

  /** Without repetitions, next to nothing is known of the noise. */
  private static final double LEAST_FREEDOM = 0.3;

  /** Repetitions show no error that they share, so they count for this many residuals at most. */
  private static final double MOST_FREEDOM = 6;

  /** A repetition that is this many times the median is an outlier, not part of the usual noise. */
  private static final double OUTLIER = 2.5;

  final List<SortedMap<String, Double>> settings;
  final double[] values;

  /** What an error at each setting is relative to. It is never 0. */
  final double[] scales;

  final Design design;

  /** -1 if the values are mostly negative, else 1. */
  final double sign;

  /** The relative standard deviation of one repetition, or 0 without repetitions. */
  final double scatter;

  /** The relative error that the repetitions leave in a value. */
  final double noise;

  /** For how many residuals that knowledge of the noise counts. */
  final double noiseFreedom;

  private MeanMeasurements(
      List<SortedMap<String, Double>> settings,
      double[] values,
      double scatter,
      double noise,
      double noiseFreedom) {
    this.settings = settings;
    this.values = values;
    this.scatter = scatter;
    this.noise = noise;
    this.noiseFreedom = noiseFreedom;
    design = new Design(settings);
    sign = Arrays.stream(values).sum() < 0 ? -1 : 1;
    double least = Arrays.stream(values).map(Math::abs).filter(x -> x > 0).min().orElse(1);
    scales = Arrays.stream(values).map(value -> Math.max(Math.abs(value), least)).toArray();
  }

  static MeanMeasurements of(List<Point> points) {
    // In a fixed order, so that a prediction finds the same fit as the generation did.
    Map<SortedMap<String, Double>, List<Double>> groups =
        new TreeMap<>(
            Comparator.comparing(
                setting -> setting.values().toArray(new Double[0]), Arrays::compare));
    for (Point point : points) {
      groups.computeIfAbsent(point.parameters(), key -> new ArrayList<>()).add(point.value());
    }
    List<double[]> repetitions = groups.values().stream().map(MeanMeasurements::usual).toList();
    double[] values = repetitions.stream().mapToDouble(MeanMeasurements::mean).toArray();
    double squares = 0;
    int freedom = 0;
    for (int i = 0; i < values.length; i++) {
      for (double each : repetitions.get(i)) {
        double relative = values[i] == 0 ? 0 : each / values[i] - 1;
        squares += relative * relative;
      }
      freedom += repetitions.get(i).length - 1;
    }
    double scatter = Math.sqrt(squares / Math.max(1, freedom));
    double noise = scatter * Math.sqrt(values.length / (double) (values.length + freedom));
    return new MeanMeasurements(
        List.copyOf(groups.keySet()),
        values,
        scatter,
        Math.max(LEAST_NOISE, noise),
        scatter == 0 ? LEAST_FREEDOM : Math.min(freedom, MOST_FREEDOM));
  }

  /** Some of the settings, with the noise of all. Empty if there are none. */
  Optional<MeanMeasurements> where(Predicate<SortedMap<String, Double>> wanted) {
    List<SortedMap<String, Double>> kept = settings.stream().filter(wanted).toList();
    double[] keptValues =
        IntStream.range(0, values.length)
            .filter(i -> wanted.test(settings.get(i)))
            .mapToDouble(i -> values[i])
            .toArray();
    return kept.isEmpty()
        ? Optional.empty()
        : Optional.of(new MeanMeasurements(kept, keptValues, scatter, noise, noiseFreedom));
  }

  /** The same values, taken to be noisy unless repetitions show otherwise. */
  MeanMeasurements doubted() {
    return scatter > 0 ? this : new MeanMeasurements(settings, values, 0, USUAL_NOISE, 2);
  }

  /** Whether a single setting gave one whole number, which has no noise. */
  boolean isOneCount() {
    return values.length == 1 && scatter == 0 && values[0] == Math.rint(values[0]);
  }

  /** The values of one of a {@link Form}'s products, each over its setting's scale. */
  double[] relativeColumn(List<Integer> product) {
    double[] column = design.column(product);
    for (int i = 0; i < column.length; i++) {
      column[i] /= scales[i];
    }
    return column;
  }

  double[] relativeValues() {
    double[] relative = new double[values.length];
    Arrays.setAll(relative, i -> values[i] / scales[i]);
    return relative;
  }

  private static double[] usual(List<Double> repetitions) {
    double[] all = repetitions.stream().mapToDouble(x -> x).sorted().toArray();
    double most = OUTLIER * Math.abs(Median.of(all));
    double[] usual = Arrays.stream(all).filter(value -> Math.abs(value) <= most).toArray();
    return usual.length == 0 ? all : usual;
  }

  /**
   * Noise comes in bursts. Most short runs miss them, so their median is too low for a long one.
   */
  private static double mean(double[] values) {
    return values[0] + Arrays.stream(values).map(value -> value - values[0]).average().orElse(0);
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
}
