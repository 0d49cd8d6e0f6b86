package io.codaprof.internal.model.fit;

import io.codaprof.internal.model.language.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** A coefficient times one shape for each of some parameters. */
record Term(double coefficient, SortedMap<String, GrowthFactor> factors) {
  /** The power by which it grows if the parameters that raise it grow together. */
  double power() {
    int rising = factors.values().stream().mapToInt(each -> Math.max(0, each.twelfths())).sum();
    int all = factors.values().stream().mapToInt(GrowthFactor::twelfths).sum();
    return (rising > 0 ? rising : all) / 12.0;
  }

  static double sum(List<Term> terms, Map<String, Double> parameters) {
    double sum = 0;
    for (Term term : terms) {
      double value = term.coefficient;
      for (Map.Entry<String, GrowthFactor> factor : term.factors.entrySet()) {
        value *= factor.getValue().at(Design.valueIn(parameters, factor.getKey()));
      }
      sum += value;
    }
    return sum;
  }

  int logs() {
    return factors.values().stream().mapToInt(GrowthFactor::logs).sum();
  }

  /** The term in the model language, without its sign. */
  String text() {
    double size = Math.abs(coefficient);
    boolean whole = Math.abs(size - Math.rint(size)) < 1e-10 * size;
    return text(Expression.numeral(whole ? Math.rint(size) : size));
  }

  String text(String numeral) {
    List<String> multipliers = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    factors.forEach(
        (name, shape) -> {
          multipliers.addAll(shape.multipliers(name));
          parts.addAll(shape.divisors(name));
        });
    if (multipliers.isEmpty() || !numeral.equals("1")) {
      multipliers.add(0, numeral);
    }
    parts.add(0, String.join(" * ", multipliers));
    return String.join(" / ", parts);
  }
}
