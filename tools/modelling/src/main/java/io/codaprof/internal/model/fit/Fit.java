package io.codaprof.internal.model.fit;

import io.codaprof.internal.model.language.Expression;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A formula for some measurements, and how well it predicts. Not thread-safe. */
public final class Fit {
  private static final Comparator<Term> TERMS =
      Comparator.comparingDouble(Term::power).thenComparingInt(Term::logs);

  /** The slower growth comes first. */
  public static final Comparator<Fit> BY_GROWTH = Comparator.comparing(fit -> fit.leading, TERMS);

  private static final Comparator<Term> AS_WRITTEN =
      Comparator.comparingInt((Term term) -> term.factors().size())
          .thenComparing(term -> term.factors().keySet().toString())
          .thenComparing(TERMS);

  private static final double POOR = 0.25;

  /** What predicts the largest runs. */
  private final Rivals main;

  private final @Nullable RegimeChange change;
  private final Term leading;

  Fit(Rivals whole) {
    change = RegimeChange.in(whole).orElse(null);
    main = change != null && change.isConfirmed() ? change.beyond() : whole;
    // What falls towards a constant is still told apart from a constant.
    leading =
        main.terms.stream()
            .filter(term -> term.coefficient() > 0 && !term.factors().isEmpty())
            .max(TERMS)
            .orElse(new Term(1, new TreeMap<>()));
  }

  /** An expression of the model language. */
  public String formula() {
    return change == null || !change.isConfirmed()
        ? text(main)
        : "if(%s < %s, %s, %s)"
            .formatted(
                change.parameter(),
                Expression.numeral(change.border()),
                text(change.below()),
                text(main));
  }

  private static String text(Rivals fit) {
    StringBuilder text = new StringBuilder();
    for (Term term : fit.terms.stream().sorted(AS_WRITTEN).toList()) {
      boolean negative = term.coefficient() < 0;
      text.append(text.isEmpty() ? (negative ? "-" : "") : (negative ? " - " : " + "));
      text.append(term.text());
    }
    return text.toString();
  }

  /** The formula's value. */
  public double at(Map<String, Double> parameters) {
    return change != null
            && change.isConfirmed()
            && Design.valueIn(parameters, change.parameter()) < change.border()
        ? change.below().at(parameters)
        : main.at(parameters);
  }

  /** Covers noise, the other forms that fit about as well, and a slow departure from them all. */
  public Interval interval(Map<String, Double> parameters) {
    if (change == null) {
      return main.interval(parameters);
    }
    double x = Design.valueIn(parameters, change.parameter());
    Interval below = change.below().interval(parameters);
    if (x <= change.lastBelow()) {
      return below.with(at(parameters));
    }
    Interval beyond = main.interval(parameters);
    if (x < change.firstBeyond() || !change.isConfirmed()) {
      beyond = beyond.with(below.low()).with(below.high());
    }
    return change.isConfirmed()
        ? beyond
        : beyond.with(below.low() * change.step()).with(below.high() * change.step());
  }

  /** If the runs change their regime, a clause that says so, to follow the name of what ran. */
  public Optional<String> regime() {
    return Optional.ofNullable(change).map(RegimeChange::description);
  }

  /** The fastest growing term without its coefficient, such as {@code n * log2(n)}, or 1. */
  public String growth() {
    return leading.text("1");
  }

  /**
   * The mean relative error with which the other points predict each point: 0 for exact data, 2 at
   * most, and NaN for a single point. After a change of regime, it is that of the points beyond.
   */
  public double error() {
    return main.error;
  }

  public boolean isPoor() {
    return main.error > POOR;
  }
}
