package io.codaprof.internal.model.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best formula that is no constant. A formula's score is the logarithm of its error for
 * each setting but one, plus the costs of its parts, and the lowest wins.
 */
final class Search {
  /** A formula, and the largest of its values over the smallest. */
  record Candidate(List<Term> terms, double error, double change, double cost) {}

  private static final double COEFFICIENT_COST = 2;
  private static final double STEEP_COST = 2;

  /** Lets any exact formula beat all others. */
  private static final double EXACT_SCORE = -1e9;

  private static final int MOST_STARTS = 256;
  private static final int MOST_ROUNDS = 4;

  private final MeanMeasurements series;
  private final Design design;
  private final double sign;
  private @Nullable Candidate best;
  private double bestScore = Double.POSITIVE_INFINITY;

  private Search(MeanMeasurements series, Design design) {
    this.series = series;
    this.design = design;
    sign = Arrays.stream(series.values).sum() < 0 ? -1 : 1;
  }

  static Optional<Candidate> best(MeanMeasurements series, Design design) {
    Search search = new Search(series, design);
    for (int[][] form : design.forms) {
      int[][] withConstant = new int[form.length + 1][0];
      System.arraycopy(form, 0, withConstant, 1, form.length);
      search.explore(form);
      search.explore(withConstant);
    }
    return Optional.ofNullable(search.best);
  }

  /** What an error adds to a score. Errors within the noise count nearly alike. */
  static double misfit(MeanMeasurements series, double error) {
    double squared = error * error + series.noise * series.noise;
    return (series.values.length - 1) * StrictMath.log(squared) / 2;
  }

  /** Tries all combinations of the usual shapes, then improves the best one factor by factor. */
  private void explore(int[][] form) {
    int factors = Arrays.stream(form).mapToInt(term -> term.length).sum();
    double leastCost = COEFFICIENT_COST * (form.length - 1) + factors;
    if (form.length >= series.values.length || bestScore <= EXACT_SCORE + leastCost) {
      return;
    }
    int[] shapes = new int[factors];
    double least = Double.POSITIVE_INFINITY;
    for (int start = 0;
        start < Math.min(MOST_STARTS, Math.pow(GrowthFactor.USUAL, factors));
        start++) {
      int[] trial = new int[factors];
      for (int f = 0, rest = start; f < factors; f++, rest /= GrowthFactor.USUAL) {
        trial[f] = rest % GrowthFactor.USUAL;
      }
      double error = consider(form, trial);
      if (error < least) {
        least = error;
        shapes = trial;
      }
    }
    int settled = 0;
    for (int step = 0; settled < factors && step < MOST_ROUNDS * factors; step++) {
      settled++;
      for (int shape = 0; shape < GrowthFactor.ALL.size(); shape++) {
        int[] trial = shapes.clone();
        trial[step % factors] = shape;
        double error = consider(form, trial);
        if (error < least) {
          least = error;
          shapes = trial;
          settled = 1;
        }
      }
    }
  }

  /** Keeps the formula if it is the best so far, and returns its error. */
  private double consider(int[][] form, int[] shapes) {
    double[][] columns = new double[form.length][];
    int first = 0;
    for (int t = 0; t < form.length; t++) {
      columns[t] = design.column(form[t], shapes, first);
      first += form[t].length;
    }
    Regression fitted = Regression.of(columns, series).orElse(null);
    if (fitted == null) {
      return Double.POSITIVE_INFINITY;
    }
    boolean exact = fitted.error == 0;
    double cost = COEFFICIENT_COST * (form.length - 1);
    for (int index : shapes) {
      GrowthFactor shape = GrowthFactor.ALL.get(index);
      // A slight rise says little about its exponent, and a steep one ruins a prediction.
      boolean rash = !exact && shape.twelfths() > 12 && fitted.change < 2;
      cost += shape.cost() + (rash ? STEEP_COST : 0);
    }
    double score = cost + (exact ? EXACT_SCORE : misfit(series, fitted.error));
    if (score < bestScore) {
      List<Term> terms = terms(form, shapes, fitted.coefficients);
      if (exact || keepsItsSign(terms)) {
        bestScore = score;
        best = new Candidate(terms, fitted.error, fitted.change, cost);
      }
    }
    return fitted.error;
  }

  private List<Term> terms(int[][] form, int[] shapes, double[] coefficients) {
    List<Term> terms = new ArrayList<>();
    int next = 0;
    for (int t = 0; t < form.length; t++) {
      SortedMap<String, GrowthFactor> factors = new TreeMap<>();
      for (int parameter : form[t]) {
        factors.put(design.names.get(parameter), GrowthFactor.ALL.get(shapes[next++]));
      }
      terms.add(new Term(coefficients[t], factors));
    }
    return terms;
  }

  /** A time must not turn negative beyond the runs, so only what fades may be subtracted. */
  private boolean keepsItsSign(List<Term> terms) {
    boolean grows = terms.stream().anyMatch(Search::grows);
    return terms.stream()
        .filter(term -> sign * term.coefficient() < 0)
        .allMatch(term -> term.factors().isEmpty() ? grows : !grows(term));
  }

  static boolean grows(Term term) {
    return term.factors().values().stream().anyMatch(shape -> shape.twelfths() >= 0);
  }
}
