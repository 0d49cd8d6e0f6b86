package io.codaprof.internal.bench;

import io.codaprof.internal.analysis.Median;
import io.codaprof.internal.model.fit.Fit;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.fit.Interval;
import io.codaprof.internal.model.fit.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** How well fits of seeded synthetic costs predict ten times the largest size. */
final class FitAccuracy {
  /** Tune with another seed than this one. */
  static final long SEED = 2027;

  private static final double NOISE = 0.02;

  /** Pairs of exponents, of n and of log2(n), from the slowest growth to the fastest. */
  private static final double[][] OF_SIZE = {
    {0, 0}, {0, 1}, {0.5, 0}, {1, 0}, {1, 1}, {1.5, 0}, {2, 0}, {2, 1}, {3, 0}
  };

  private static final double[][] OF_RANKS = {{0, 0}, {-1, 0}, {-0.5, 0}, {0, 1}, {1, 0}};

  private record Trial(List<String> groups, double error, boolean held, double width) {}

  private FitAccuracy() {}

  static void run(int trials, long seed) {
    Random random = new Random(seed);
    Map<String, List<Trial>> groups = new TreeMap<>();
    for (int i = 0; i < 5 * trials; i++) {
      Trial trial = trial(random, i % 2 + 1, i % 5 == 0);
      trial.groups.forEach(name -> groups.computeIfAbsent(name, k -> new ArrayList<>()).add(trial));
    }
    System.out.println(
        "| Costs | Trials | Median error | Truth inside | Median high / low | Target |");
    System.out.println("|---|---|---|---|---|---|");
    groups.forEach(FitAccuracy::print);
  }

  private static void print(String name, List<Trial> trials) {
    double error = Median.of(trials.stream().mapToDouble(Trial::error).toArray());
    double held = trials.stream().filter(Trial::held).count() / (double) trials.size();
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.1f%% | %.1f%% | %.2f | %s |%n",
        name,
        trials.size(),
        100 * error,
        100 * held,
        Median.of(trials.stream().mapToDouble(Trial::width).toArray()),
        error <= 0.1 && held >= 0.85 && held <= 0.97 ? "met" : "missed");
  }

  private static Trial trial(Random random, int terms, boolean ranks) {
    int sizes = random.nextInt(5, 9);
    int repetitions = random.nextInt(1, 6);
    boolean doubling = random.nextBoolean();
    double first = 4 << random.nextInt(6);
    double largest = first * (doubling ? 1 << (sizes - 1) : sizes);
    ToDoubleFunction<Map<String, Double>> cost = cost(random, terms, ranks, largest);
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < sizes; i++) {
      for (int p = ranks ? 2 : 32; p <= 32; p *= 2) {
        SortedMap<String, Double> at = setting(first * (doubling ? 1 << i : i + 1), p);
        for (int r = 0; r < repetitions; r++) {
          points.add(new Point(at, cost.applyAsDouble(at) * (1 + NOISE * random.nextGaussian())));
        }
      }
    }
    Fit fit = new Fitting().fit(points);
    Map<String, Double> far = setting(10 * largest, ranks ? 320 : 32);
    double truth = cost.applyAsDouble(far);
    Interval interval = fit.interval(far);
    String kind =
        (ranks ? "Parameters: 2" : "Parameters: 1")
            + ", terms: "
            + terms
            + (doubling ? ", sizes doubling" : ", sizes evenly spaced");
    return new Trial(
        List.of("All", kind, "Sizes: " + sizes, "Repetitions: " + repetitions),
        Math.abs(fit.at(far) / truth - 1),
        interval.low() <= truth && truth <= interval.high(),
        interval.high() / interval.low());
  }

  /** Of two terms, the one that grows faster in n has 20 to 90% of the largest run. */
  private static ToDoubleFunction<Map<String, Double>> cost(
      Random random, int terms, boolean ranks, double largest) {
    int faster = random.nextInt(1, OF_SIZE.length);
    double share = terms == 1 ? 1 : random.nextDouble(0.2, 0.9);
    double scale = Math.pow(10, random.nextDouble(-3, 3));
    ToDoubleFunction<Map<String, Double>> leading = term(random, faster, ranks, largest);
    ToDoubleFunction<Map<String, Double>> other =
        term(random, random.nextInt(faster), ranks, largest);
    return at ->
        scale * (share * leading.applyAsDouble(at) + (1 - share) * other.applyAsDouble(at));
  }

  /** A term that is 1 in the largest run. */
  private static ToDoubleFunction<Map<String, Double>> term(
      Random random, int growth, boolean ranks, double largest) {
    double[] ofRanks = OF_RANKS[ranks ? random.nextInt(OF_RANKS.length) : 0];
    return at ->
        factor(OF_SIZE[growth], at.getOrDefault("n", largest), largest)
            * factor(ofRanks, at.getOrDefault("p", 32.0), 32);
  }

  private static double factor(double[] exponents, double x, double unit) {
    return Math.pow(x / unit, exponents[0]) * Math.pow(Math.log(x) / Math.log(unit), exponents[1]);
  }

  private static SortedMap<String, Double> setting(double n, double p) {
    return new TreeMap<>(Map.of("n", n, "p", p));
  }
}
