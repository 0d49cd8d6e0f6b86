package io.codaprof.internal.model.fit;

import io.codaprof.internal.analysis.Median;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.hipparchus.random.RandomDataGenerator;

/** The forms that fit some measurements about equally well: the one to write, and their spread. */
final class Rivals {
  private record Rival(Candidate candidate, double score) {}

  /** One way in which the truth may be, and how one run may depart from it. */
  private record Draw(List<Term> terms, double noise, double deviate) {}

  /** How much more the prediction of the largest runs counts than that of the others. */
  private static final double EXTRAPOLATION = 0.5;

  /** The score of predicting the largest runs, for a form that the smaller ones leave open. */
  private static final double UNDETERMINED = 3;

  private static final double FAMILIAR = 2.5;
  private static final int LEAST_SMALLER = 3;

  /** By this factor a value must change over the runs to be taken to grow without bound. */
  private static final double LEAST_GROWTH = 1.25;

  /** By this factor a value must change to be taken to level off, which is harmless if wrong. */
  private static final double LEAST_LEVELLING = 1.1;

  /**
   * A formula must cut the error of a constant to this share, or to CLEARLY if it hardly changes.
   */
  private static final double BETTER = 0.6;

  private static final double CLEARLY = 0.25;
  private static final int LEAST_FOR_SLIGHT = 5;

  /**
   * No program follows a form exactly. For each factor of e beyond the runs it may depart by this,
   * or by a share of its noise if that is more.
   */
  private static final double DRIFT = 0.0125;

  private static final double DRIFT_PER_NOISE = 0.6;
  private static final int DRAWS = 1000;

  final MeanMeasurements series;
  final List<Term> terms;
  final double error;

  /** The score of all forms together. */
  final double score;

  private final boolean exact;
  private final List<Rival> rivals;
  private List<Draw> draws = List.of();

  Rivals(MeanMeasurements series) {
    this(series, List.of());
  }

  /** Prefers the form of these terms: a cache changes the cost of a step, not the algorithm. */
  Rivals(MeanMeasurements series, List<Term> familiar) {
    this.series = series;
    List<Candidate> candidates = Search.ranked(series);
    double least = candidates.get(0).score;
    double sum = candidates.stream().mapToDouble(each -> StrictMath.exp(least - each.score)).sum();
    score = least - StrictMath.log(sum);
    rivals = byExtrapolation(candidates, growthOf(familiar));
    Candidate best =
        rivals.stream()
            .map(Rival::candidate)
            .filter(Candidate::isTestable)
            .findFirst()
            .orElse(candidates.get(0));
    double constantError = series.errorOfConstant();
    double bestError = best.error();
    boolean varies =
        !best.form.equals(Form.CONSTANT)
            && best.isTestable()
            && (best.exact || bestError < neededGain(best) * constantError);
    terms = varies ? best.terms() : List.of(new Term(Median.of(series.values), new TreeMap<>()));
    error = varies ? bestError : constantError;
    // With one setting to spare, small whole numbers fit by chance.
    exact = (best.exact && series.values.length > best.form.size() + 1) || series.isOneCount();
  }

  private List<Rival> byExtrapolation(List<Candidate> candidates, Set<?> familiar) {
    Optional<MeanMeasurements> smaller =
        series
            .where(series.design::isBelowLargest)
            .filter(part -> part.values.length >= LEAST_SMALLER)
            .filter(part -> part.design.names.equals(series.design.names))
            .filter(part -> !candidates.get(0).exact);
    List<Rival> scored = new ArrayList<>();
    for (Candidate each : candidates) {
      double miss =
          smaller
              .flatMap(part -> Candidate.of(each.form, part))
              .map(early -> each.misfit - early.misfit)
              .orElse(UNDETERMINED);
      boolean known = !familiar.isEmpty() && familiar.equals(growthOf(each.terms()));
      scored.add(new Rival(each, each.score + EXTRAPOLATION * miss - (known ? FAMILIAR : 0)));
    }
    scored.sort(Comparator.comparingDouble(Rival::score));
    return scored;
  }

  private static Set<?> growthOf(List<Term> terms) {
    return terms.stream().map(Term::factors).collect(Collectors.toSet());
  }

  private double neededGain(Candidate best) {
    boolean levelsOff =
        best.form.constant()
            && best.form.products().stream().noneMatch(product -> Form.reaches(product, 0));
    if (best.change() >= (levelsOff ? LEAST_LEVELLING : LEAST_GROWTH)) {
      return BETTER;
    }
    return series.values.length >= LEAST_FOR_SLIGHT ? CLEARLY : 0;
  }

  double at(Map<String, Double> parameters) {
    return Term.sum(terms, parameters);
  }

  Interval interval(Map<String, Double> parameters) {
    double value = at(parameters);
    double distance = series.design.distanceTo(parameters);
    double[] outcomes =
        (exact ? List.<Draw>of() : draws())
            .stream()
                .mapToDouble(draw -> outcome(draw, parameters, distance))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
    int tail = outcomes.length / 20;
    return outcomes.length == 0
        ? new Interval(value, value)
        : new Interval(outcomes[tail], outcomes[outcomes.length - 1 - tail]).with(value);
  }

  private double outcome(Draw draw, Map<String, Double> parameters, double distance) {
    double noise = Math.min(1, Math.max(draw.noise, series.scatter));
    double spread = Math.hypot(noise, distance * Math.max(DRIFT, DRIFT_PER_NOISE * noise));
    double size = Math.max(0, series.sign * Term.sum(draw.terms, parameters));
    return series.sign * size * StrictMath.exp(spread * draw.deviate);
  }

  /** Each rival gets its share of the draws. The seed is fixed, so intervals can be repeated. */
  private List<Draw> draws() {
    if (draws.isEmpty()) {
      RandomDataGenerator random = new RandomDataGenerator(1);
      double least = rivals.get(0).score;
      double[] weights =
          rivals.stream().mapToDouble(each -> StrictMath.exp(least - each.score)).toArray();
      double total = Arrays.stream(weights).sum();
      draws = new ArrayList<>();
      double due = 0;
      for (int i = 0; i < weights.length; i++) {
        Candidate candidate = rivals.get(i).candidate;
        due += DRAWS * weights[i] / total;
        while (draws.size() + 0.5 < due) {
          double noise = candidate.drawNoise(random);
          draws.add(new Draw(candidate.drawTerms(noise, random), noise, random.nextGaussian()));
        }
      }
    }
    return draws;
  }
}
