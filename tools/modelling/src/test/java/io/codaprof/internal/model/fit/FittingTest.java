package io.codaprof.internal.model.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.ExpressionParser;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FittingTest {
  private static final List<SortedMap<String, Double>> SIZES = sizes(16, 32, 64, 128, 256);
  private static final List<SortedMap<String, Double>> GRID = times(SIZES, "p", 2, 4, 8, 16, 32);

  private static List<SortedMap<String, Double>> sizes(double... values) {
    return times(List.of(new TreeMap<>()), "n", values);
  }

  private static List<SortedMap<String, Double>> times(
      List<SortedMap<String, Double>> settings, String name, double... values) {
    List<SortedMap<String, Double>> all = new ArrayList<>();
    for (SortedMap<String, Double> setting : settings) {
      for (double value : values) {
        SortedMap<String, Double> wider = new TreeMap<>(setting);
        wider.put(name, value);
        all.add(wider);
      }
    }
    return all;
  }

  private static double valueOf(String formula, Map<String, Double> at) throws ModelException {
    List<Definition> given = new ArrayList<>();
    at.forEach((name, value) -> given.add(Definition.of(name, value, "test")));
    return new Evaluator(new ModelFile("time", Map.of(), List.of()).with(given))
        .valueOf(ExpressionParser.parse(formula, "test"), "test");
  }

  /** Three repetitions, each off by up to this fraction. */
  private static List<Point> measure(
      String formula, List<SortedMap<String, Double>> settings, double noise, long seed)
      throws ModelException {
    Random random = new Random(seed);
    List<Point> points = new ArrayList<>();
    for (SortedMap<String, Double> setting : settings) {
      double value = valueOf(formula, setting);
      random
          .doubles(3, -1, 1)
          .forEach(off -> points.add(new Point(setting, value * (1 + noise * off))));
    }
    return points;
  }

  private static Fit exact(String formula, List<SortedMap<String, Double>> settings)
      throws ModelException {
    return new Fitting().fit(measure(formula, settings, 0, 0));
  }

  private static Fit ofValues(double... values) {
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      points.add(new Point(sizes(16 << i).get(0), values[i]));
    }
    return new Fitting().fit(points);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "26",
        "0",
        "n^2",
        "-n^2",
        "-1 + n",
        "100000 + n",
        "2 - 2 / n",
        "7 + 12345678 * n",
        "5 * n * log2(n)",
        "3 + 1024 / n",
        "0.5 * n^(3/2)",
        "20 * n + n^2",
        "7 + 3 * log2(n) + n^3",
        "4 + log2(n)^2"
      })
  void exactDataGivesItsFormula(String formula) throws ModelException {
    Fit fit = exact(formula, SIZES);

    assertThat(fit.formula()).isEqualTo(formula);
    assertThat(fit.error()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "8 * n",
        "log2(p)",
        "n^2 / p",
        "5 + 2 * n^3 / p",
        "3 * n + 7 * log2(p)",
        "1 + n^2 + 40 * p",
        "30 * log2(p) + n^2 / p",
        "2 * n + n * p",
        "8 * n / p^(1/2)"
      })
  void exactDataOfTwoParametersGivesItsFormula(String formula) throws ModelException {
    assertThat(exact(formula, GRID).formula()).isEqualTo(formula);
  }

  @Property(seed = "10", tries = 150)
  void everyShapeIsRecovered(
      @ForAll("shapes") GrowthFactor shape,
      @ForAll @IntRange(min = 1, max = 99) int constant,
      @ForAll @IntRange(min = 1, max = 999) int coefficient)
      throws ModelException {
    String formula =
        constant + " + " + new Term(coefficient, new TreeMap<>(Map.of("n", shape))).text();

    assertThat(exact(formula, sizes(2, 3, 5, 9, 20)).formula()).isEqualTo(formula);
  }

  @Provide
  Arbitrary<GrowthFactor> shapes() {
    return Arbitraries.of(GrowthFactor.ALL);
  }

  @Property(seed = "10", tries = 200)
  void aPlantedTermIsFoundUnderNoise(@ForAll("usualTerms") String term, @ForAll long seed)
      throws ModelException {
    String formula = valueOf(term, Map.of("n", 32.0)) + " + " + term;

    Fit fit = new Fitting().fit(measure(formula, sizes(8, 16, 32, 64, 128, 256), 0.02, seed));

    assertThat(fit.growth()).isEqualTo(term);
    Map<String, Double> beyond = Map.of("n", 1024.0);
    assertThat(valueOf(fit.formula(), beyond))
        .isCloseTo(valueOf(formula, beyond), withinPercentage(10));
  }

  @Provide
  Arbitrary<String> usualTerms() {
    return Arbitraries.of("n", "n^2", "n^3", "log2(n)", "1 / n");
  }

  @Property(seed = "10", tries = 40)
  void strongScalingIsPredictedUnderNoise(@ForAll long seed) throws ModelException {
    String formula = "20 * log2(p) + n^2 / p";

    Fit fit = new Fitting().fit(measure(formula, GRID, 0.03, seed));

    Map<String, Double> beyond = Map.of("n", 1024.0, "p", 128.0);
    assertThat(valueOf(fit.formula(), beyond))
        .isCloseTo(valueOf(formula, beyond), withinPercentage(10));
  }

  @Property(seed = "10", tries = 300)
  void noiseIsNotGrowth(@ForAll @IntRange(min = 2, max = 25) int settings, @ForAll long seed)
      throws ModelException {
    Fit fit = new Fitting().fit(measure("3", GRID.subList(0, settings), 0.1, seed));

    assertThat(valueOf(fit.formula(), Map.of("n", 4096.0, "p", 512.0)))
        .isCloseTo(3, withinPercentage(15));
  }

  @Property(seed = "10", tries = 300)
  void anyValuesGiveAFormulaThatCanBeEvaluated(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(min = -3, max = 1000) Integer> values)
      throws ModelException {
    List<Point> points = new ArrayList<>();
    values.forEach(value -> points.add(new Point(sizes(points.size()).get(0), value)));

    String formula = new Fitting().fit(points).formula();

    for (Point point : points) {
      assertThat(valueOf(formula, point.parameters())).isFinite();
    }
  }

  @Test
  void noiseIsSeldomAChangeOfRegime() {
    Random random = new Random(20);
    int changes = 0;
    for (int trial = 0; trial < 50; trial++) {
      double[] values = new double[7];
      Arrays.setAll(values, i -> (1 << i) * (1 + 0.1 * random.nextGaussian()));
      changes += ofValues(values).regime().isPresent() ? 1 : 0;
    }

    assertThat(changes).isLessThanOrEqualTo(5);
  }

  @Test
  void burstsOfNoiseCount() {
    List<Point> points = new ArrayList<>();
    for (double value : new double[] {6, 6, 12}) {
      SIZES.forEach(size -> points.add(new Point(size, value)));
    }

    assertThat(new Fitting().fit(points).formula()).isEqualTo("8");
  }

  @Test
  void oneSlowRepetitionChangesNothing() throws ModelException {
    List<Point> points = measure("2 * n", SIZES, 0, 0);
    points.set(0, new Point(SIZES.get(0), 5000));
    Collections.shuffle(points, new Random(1));

    assertThat(new Fitting().fit(points).formula()).isEqualTo("2 * n");
  }

  @Test
  void aSlightRiseOrOneSlowSizeStaysAConstant() {
    assertThat(ofValues(1, 1.04, 1.15).formula()).isEqualTo("1.04");
    assertThat(ofValues(1, 1.01, 0.99, 1, 1.8).formula()).isEqualTo("1");
  }

  @Test
  void aCostThatIsSpreadOverMoreWorkLevelsOff() throws ModelException {
    assertThat(valueOf(ofValues(1.62, 1.29, 1.16).formula(), Map.of("n", 4096.0)))
        .isCloseTo(1, withinPercentage(3));
  }

  @Test
  void fewPointsGetFewCoefficients() {
    assertThat(ofValues(7).formula()).isEqualTo("7");
    assertThat(ofValues(7).error()).isNaN();
    assertThat(ofValues(10, 41).growth()).isEqualTo("n^2");
    assertThat(ofValues(10, 41).formula()).doesNotContain("+");
  }

  @Test
  void valuesWithoutAPatternAreAPoorFit() {
    assertThat(ofValues(1, 9, 2, 12, 1).isPoor()).isTrue();
  }

  @Test
  void threeParametersGetTwoTerms() throws ModelException {
    List<SortedMap<String, Double>> cube = times(GRID, "m", 1, 2, 3, 4, 5);

    assertThat(exact("2 * m * n^2 / p", cube).formula()).isEqualTo("2 * m * n^2 / p");
    assertThat(exact("9 * p + m * n^2 / p", cube).formula()).isEqualTo("9 * p + m * n^2 / p");
  }

  @Test
  void aDesignSaysWhatItCannotShow() {
    assertThat(new Design(GRID).doubts()).isEmpty();
    assertThat(new Design(times(sizes(1, 2), "fixed", 1)).doubts())
        .singleElement()
        .asString()
        .startsWith("n has only 2 values");
    assertThat(new Design(List.of(GRID.get(0), GRID.get(6), GRID.get(12))).doubts())
        .anyMatch(doubt -> doubt.startsWith("n and p change together"));
  }

  @Test
  void fitsAreOrderedByGrowth() throws ModelException {
    List<String> rising = List.of("9 / n", "900", "log2(n)", "50 * n", "n * log2(n)", "n^2");
    List<Fit> fits = new ArrayList<>();
    for (String formula : rising) {
      fits.add(0, exact(formula, SIZES));
    }

    assertThat(fits.stream().sorted(Fit.BY_GROWTH).map(Fit::formula)).isEqualTo(rising);
  }
}
