package io.codaprof.internal.model.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The settings of the parameters that were measured, and what they can show. */
public final class Design {
  private static final int ADVISED_VALUES = 5;

  /** The parameters that vary. */
  final List<String> names;

  private final List<SortedMap<String, Double>> settings;
  private final Map<String, double[]> values = new TreeMap<>();

  /** The value of each growth factor, by parameter, shape and setting. */
  private final double[][][] factors;

  /** All settings have the same parameters. */
  public Design(List<SortedMap<String, Double>> measured) {
    settings = measured.stream().distinct().toList();
    for (String name : settings.isEmpty() ? Set.<String>of() : settings.get(0).keySet()) {
      values.put(
          name,
          settings.stream().mapToDouble(at -> valueIn(at, name)).distinct().sorted().toArray());
    }
    names = values.keySet().stream().filter(name -> valuesOf(name).length > 1).toList();
    factors = names.stream().map(this::factorsOf).toArray(double[][][]::new);
  }

  public boolean varies() {
    return !names.isEmpty();
  }

  /** Sentences on what these settings cannot show. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    for (String name : names) {
      if (countOf(name) < ADVISED_VALUES) {
        doubts.add(
            "%s has only %s values, so its fitted terms are uncertain. Measure %s or more."
                .formatted(name, countOf(name), ADVISED_VALUES));
      }
      for (String other : names.subList(names.indexOf(name) + 1, names.size())) {
        long pairs = countOf(name, other);
        if (pairs == countOf(name) || pairs == countOf(other)) {
          doubts.add(
              "%s and %s change together, so a fit cannot tell them apart. Vary each alone."
                  .formatted(name, other));
        }
      }
    }
    return doubts;
  }

  /** The values of one of a {@link Form}'s products. */
  double[] column(List<Integer> product) {
    double[] column = new double[settings.size()];
    Arrays.fill(column, 1);
    for (int x = 0; x < product.size(); x++) {
      if (product.get(x) != Form.ABSENT) {
        double[] factor = factors[x][product.get(x)];
        for (int i = 0; i < column.length; i++) {
          column[i] *= factor[i];
        }
      }
    }
    return column;
  }

  /** The distinct values of a parameter, in rising order. */
  double[] valuesOf(String name) {
    return values.getOrDefault(name, new double[0]);
  }

  boolean isBelowLargest(Map<String, Double> setting) {
    return names.stream()
        .allMatch(name -> valueIn(setting, name) < valuesOf(name)[valuesOf(name).length - 1]);
  }

  /** How far the nearest setting is, in factors of e. A parameter that is not given counts 0. */
  double distanceTo(Map<String, Double> parameters) {
    double least = Double.POSITIVE_INFINITY;
    for (SortedMap<String, Double> setting : settings) {
      double squares = 0;
      for (String name : setting.keySet()) {
        double factors = StrictMath.log(valueIn(parameters, name) / valueIn(setting, name));
        squares += Double.isFinite(factors) ? factors * factors : 0;
      }
      least = Math.min(least, squares);
    }
    return Math.sqrt(least);
  }

  static double valueIn(Map<String, Double> setting, String name) {
    return setting.getOrDefault(name, Double.NaN);
  }

  private double[][] factorsOf(String name) {
    double[] distinct = valuesOf(name);
    int[] places =
        settings.stream()
            .mapToInt(at -> Arrays.binarySearch(distinct, valueIn(at, name)))
            .toArray();
    return GrowthFactor.ALL.stream()
        .map(shape -> Arrays.stream(distinct).map(shape::at).toArray())
        .map(each -> Arrays.stream(places).mapToDouble(place -> each[place]).toArray())
        .toArray(double[][]::new);
  }

  /** How many combinations of values these parameters have. */
  private long countOf(String... parameters) {
    return settings.stream()
        .map(
            setting ->
                Arrays.stream(parameters)
                    .map(name -> setting.getOrDefault(name, Double.NaN))
                    .toList())
        .distinct()
        .count();
  }
}
