package io.codaprof.internal.model.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;

/** The settings of the parameters that were measured, and the formulas that they can test. */
public final class Design {
  private static final int ADVISED_VALUES = 5;

  /** A product and a further term have too many shapes to choose from for fewer settings. */
  private static final int LEAST_FOR_MIXED = 8;

  /** The parameters that vary. */
  final List<String> names;

  /** Each form is a sum of terms, and each term lists the parameters that it multiplies. */
  final List<int[][]> forms = new ArrayList<>();

  private final List<SortedMap<String, Double>> settings;

  /** The value of each growth factor, by parameter, shape and setting. */
  private final double[][][] factors;

  /** All settings have the same parameters. */
  public Design(List<SortedMap<String, Double>> measured) {
    settings = measured.stream().distinct().toList();
    names =
        settings.stream()
            .flatMap(setting -> setting.keySet().stream())
            .distinct()
            .filter(name -> countOf(name) > 1)
            .toList();
    factors = names.stream().map(this::factorsOf).toArray(double[][][]::new);
    for (int x = 0; x < names.size(); x++) {
      forms.add(new int[][] {{x}});
    }
    for (int x = 0; x < names.size(); x++) {
      for (int y = x + 1; y < names.size(); y++) {
        forms.add(new int[][] {{x, y}});
        forms.add(new int[][] {{x}, {y}});
      }
    }
    if (names.size() > 2) {
      forms.add(new int[][] {IntStream.range(0, names.size()).toArray()});
    } else if (names.size() == 2 && settings.size() >= LEAST_FOR_MIXED) {
      forms.add(new int[][] {{0}, {0, 1}});
      forms.add(new int[][] {{1}, {0, 1}});
    }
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
    if (names.size() > 2) {
      doubts.add(
          "%s all vary, but a formula has two of them at most, or one product of all. Hold some fixed."
              .formatted(String.join(", ", names)));
    }
    return doubts;
  }

  /** The values of a term, whose shapes start at this index. */
  double[] column(int[] term, int[] shapes, int first) {
    double[] column = new double[settings.size()];
    Arrays.fill(column, 1);
    for (int f = 0; f < term.length; f++) {
      double[] factor = factors[term[f]][shapes[first + f]];
      for (int i = 0; i < column.length; i++) {
        column[i] *= factor[i];
      }
    }
    return column;
  }

  private double[][] factorsOf(String name) {
    return GrowthFactor.ALL.stream()
        .map(
            shape ->
                settings.stream()
                    .mapToDouble(setting -> shape.at(setting.getOrDefault(name, Double.NaN)))
                    .toArray())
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
