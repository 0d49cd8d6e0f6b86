package io.codaprof.internal.model.fit;

import io.codaprof.internal.analysis.Median;
import io.codaprof.internal.model.language.Expression;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs that follow one form up to some value of a parameter, and another beyond it. */
record RegimeChange(String parameter, Rivals below, Rivals beyond) {
  private record Split(String parameter, MeanMeasurements below, MeanMeasurements beyond) {}

  private static final int LEAST_VALUES = 5;

  /** How much evidence a change needs, beyond that for its second form. */
  private static final double COST = 3;

  /** By this factor one side must miss the other. */
  private static final double LEAST_STEP = 1.2;

  /** One form with a smaller error is good enough. */
  private static final double LEAST_ERROR = 0.025;

  /** The change that explains the runs better than any one form does. */
  static Optional<RegimeChange> in(Rivals whole) {
    if (whole.error < Math.max(LEAST_ERROR, 1.5 * whole.series.noise)) {
      return Optional.empty();
    }
    // Of so many short parts, some would fit closely by chance.
    MeanMeasurements series = whole.series.doubted();
    Stream<Split> all = series.design.names.stream().flatMap(name -> splits(series, name));
    // A search in several parameters is too slow to repeat for every split.
    List<Split> splits =
        series.design.names.size() == 1
            ? all.toList()
            : all
                .filter(split -> contrast(whole, split) > (LEAST_STEP - 1) / 2)
                .max(Comparator.comparingDouble(split -> contrast(whole, split)))
                .stream()
                .toList();
    double unchanged =
        splits.isEmpty() || series.scatter > 0 ? whole.score : new Rivals(series).score;
    return splits.stream()
        .map(RegimeChange::at)
        .filter(change -> change.score() + COST < unchanged && change.isLarge())
        .min(Comparator.comparingDouble(RegimeChange::score));
  }

  private static RegimeChange at(Split split) {
    Rivals below = new Rivals(split.below);
    return new RegimeChange(split.parameter, below, new Rivals(split.beyond, below.terms));
  }

  private static Stream<Split> splits(MeanMeasurements series, String name) {
    double[] values = series.design.valuesOf(name);
    return Arrays.stream(values, 1, values.length < LEAST_VALUES ? 1 : values.length)
        .mapToObj(
            first ->
                new Split(
                    name,
                    series.where(at -> Design.valueIn(at, name) < first).orElseThrow(),
                    series.where(at -> Design.valueIn(at, name) >= first).orElseThrow()));
  }

  /** How differently one formula misses the settings on the two sides of a split. */
  private static double contrast(Rivals whole, Split split) {
    double[] lower = split.below.design.valuesOf(split.parameter);
    double[] upper = split.beyond.design.valuesOf(split.parameter);
    return Math.abs(
        ratio(whole, split.parameter, split.below, lower[lower.length - 1])
            - ratio(whole, split.parameter, split.beyond, upper[0]));
  }

  /** The median of what was measured over what the formula says, at one value of a parameter. */
  private static double ratio(Rivals fit, String name, MeanMeasurements part, double value) {
    return Median.of(
        IntStream.range(0, part.values.length)
            .filter(i -> Design.valueIn(part.settings.get(i), name) == value)
            .mapToDouble(i -> part.values[i] / fit.at(part.settings.get(i)))
            .toArray());
  }

  private double score() {
    return below.score + beyond.score;
  }

  private boolean isLarge() {
    double step =
        below.series.values.length >= beyond.series.values.length
            ? step()
            : ratio(beyond, parameter, below.series, lastBelow());
    return Double.isFinite(step) && (step > LEAST_STEP || step < 1 / LEAST_STEP);
  }

  /** The factor by which the first runs beyond the change exceed the form below it. */
  double step() {
    return ratio(below, parameter, beyond.series, firstBeyond());
  }

  /** Whether enough runs lie beyond it to be fitted. One size may just have been disturbed. */
  boolean isConfirmed() {
    return beyond.series.design.names.contains(parameter);
  }

  double lastBelow() {
    double[] values = below.series.design.valuesOf(parameter);
    return values[values.length - 1];
  }

  double firstBeyond() {
    return beyond.series.design.valuesOf(parameter)[0];
  }

  /** Where the formula passes from one form to the other. */
  double border() {
    return (lastBelow() + firstBeyond()) / 2;
  }

  String description() {
    String first = Expression.numeral(firstBeyond());
    return isConfirmed()
        ? "changes between %s = %s and %s, so larger runs are predicted from those beyond"
            .formatted(parameter, Expression.numeral(lastBelow()), first)
        : "leaves its course at %s = %s, and only larger runs can show what follows"
            .formatted(parameter, first);
  }
}
