package io.codaprof.internal.model.fit;

import io.codaprof.internal.analysis.Median;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Fits formulas to measurements. A value is a constant unless the data clearly says otherwise. */
public final class Fitting {
  /** By this factor a value must change over the runs to be taken to grow without bound. */
  private static final double LEAST_GROWTH = 1.25;

  /** By this factor a value must change to be taken to level off, which is harmless if wrong. */
  private static final double LEAST_LEVELLING = 1.1;

  /** Growth by this factor, or a simple levelling off, need only halve the error of a constant. */
  private static final double PLAIN_GROWTH = 1.6;

  /** The cost of {@code c0 + c1 / x^2}. */
  private static final double SIMPLE = 5;

  /** What any formula costs beyond its parts, for being the best of many. */
  private static final double CHOICE_COST = 1;

  private final Map<List<SortedMap<String, Double>>, Design> designs = new HashMap<>();

  /** All points have the same parameters, and finite values. */
  public Fit fit(List<Point> points) {
    MeanMeasurements series = new MeanMeasurements(points);
    Fit constant = Fit.constant(Median.of(series.values), series.errorOfConstant());
    if (Arrays.stream(series.values).distinct().count() < 2 || constant.error() < 1e-12) {
      return constant;
    }
    return Search.best(series, designs.computeIfAbsent(series.settings, Design::new))
        .filter(candidate -> beats(candidate, constant, series))
        .map(candidate -> new Fit(candidate.terms(), candidate.error()))
        .orElse(constant);
  }

  private static boolean beats(Search.Candidate candidate, Fit constant, MeanMeasurements series) {
    if (candidate.error() == 0) {
      return true;
    }
    boolean levelsOff =
        candidate.terms().stream().noneMatch(Search::grows)
            && candidate.terms().stream().anyMatch(term -> term.factors().isEmpty());
    if (candidate.change() < (levelsOff ? LEAST_LEVELLING : LEAST_GROWTH)) {
      return false;
    }
    double evidence =
        Search.misfit(series, constant.error()) - Search.misfit(series, candidate.error());
    return evidence > candidate.cost() + CHOICE_COST
        || ((candidate.change() >= PLAIN_GROWTH || (levelsOff && candidate.cost() <= SIMPLE))
            && Math.max(candidate.error(), series.noise) < constant.error() / 2);
  }
}
