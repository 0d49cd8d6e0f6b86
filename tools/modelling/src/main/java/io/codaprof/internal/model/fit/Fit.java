package io.codaprof.internal.model.fit;

import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** A formula for some measurements, and how well it predicts them. */
public final class Fit {
  private static final Comparator<Term> TERMS =
      Comparator.comparingDouble(Term::power).thenComparingInt(Term::logs);

  /** The slower growth comes first. */
  public static final Comparator<Fit> BY_GROWTH = Comparator.comparing(fit -> fit.leading, TERMS);

  private static final double POOR = 0.25;

  private final List<Term> terms;
  private final Term leading;
  private final double error;

  Fit(List<Term> terms, double error) {
    this.terms = List.copyOf(terms);
    this.error = error;
    // What falls towards a constant is still told apart from a constant.
    leading =
        terms.stream()
            .filter(term -> term.coefficient() > 0 && !term.factors().isEmpty())
            .max(TERMS)
            .orElse(new Term(1, new TreeMap<>()));
  }

  static Fit constant(double value, double error) {
    return new Fit(List.of(new Term(value, new TreeMap<>())), error);
  }

  /** An expression of the model language. */
  public String formula() {
    StringBuilder text = new StringBuilder();
    for (Term term : terms) {
      boolean negative = term.coefficient() < 0;
      text.append(text.isEmpty() ? (negative ? "-" : "") : (negative ? " - " : " + "));
      text.append(term.text());
    }
    return text.toString();
  }

  /** The fastest growing term without its coefficient, such as {@code n * log2(n)}, or 1. */
  public String growth() {
    return leading.text("1");
  }

  /**
   * The mean relative error with which the other points predict each point: 0 for exact data, 2 at
   * most, and NaN for a single point.
   */
  public double error() {
    return error;
  }

  public boolean isPoor() {
    return error > POOR;
  }
}
