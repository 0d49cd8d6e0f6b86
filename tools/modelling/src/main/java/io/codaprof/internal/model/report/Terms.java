package io.codaprof.internal.model.report;

import io.codaprof.internal.model.language.BuiltIn;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.Expression.Operation;
import io.codaprof.internal.model.language.Expression.Reference;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.model.language.Operator;
import java.util.ArrayList;
import java.util.List;

/** Splits a term of a model into terms that add up to it. docs/models.md has the rules. */
final class Terms {
  /**
   * A part of a definition, in one call of it.
   *
   * @param weight what the prediction gains if the part gains 1
   */
  @SuppressWarnings("ArrayRecordComponent") // Terms are never compared.
  record Term(Expression part, Definition within, double[] arguments, double weight) {
    Term at(Expression inner, double factor) {
      return new Term(inner, within, arguments, weight * factor);
    }
  }

  /** How much a factor looks like a cost, and not like a count. */
  private enum Cost {
    NONE,
    LIKELY,
    BLOCK
  }

  private final ModelFile model;
  private final Evaluator evaluator;

  Terms(ModelFile model) {
    this.model = model;
    evaluator = new Evaluator(model);
  }

  /** What the term adds to the prediction. */
  double contribution(Term term) throws ModelException {
    return term.weight * valueOf(term.part, term) + 0.0;
  }

  /** The terms that add up to this one; empty if it is not split. */
  List<Term> split(Term term) throws ModelException {
    if (isSum(term.part)) {
      return summands(term);
    }
    if (isProduct(term.part)) {
      Term cost = costlyFactor(term);
      return cost.part.equals(term.part) ? List.of() : split(cost);
    }
    if (!(term.part instanceof Reference call) || term.within.isParameter(call)) {
      return List.of();
    }
    Definition callee = model.definitions().get(call.name());
    if (callee == null) {
      return chosenArgument(call, term);
    }
    double[] arguments = new double[call.parts().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = valueOf(call.parts().get(i), term);
    }
    Term body = new Term(callee.body(), callee, arguments, term.weight);
    if (isProduct(body.part)) {
      // A loop's terms are those of its iteration.
      Term cost = costlyFactor(body);
      if (cost.part.equals(body.part)) {
        return List.of();
      }
      return isSum(cost.part) ? summands(cost) : List.of(body);
    }
    return isSum(body.part) || body.part instanceof Reference ? summands(body) : List.of();
  }

  private static List<Term> summands(Term term) {
    List<Term> terms = new ArrayList<>();
    addSummands(term, terms);
    return terms;
  }

  private static void addSummands(Term term, List<Term> terms) {
    if (term.part instanceof Operation sum && isSum(sum)) {
      // The 0 of a negation is no term.
      if (!sum.left().equals(new Expression.Constant(0))) {
        addSummands(term.at(sum.left(), 1), terms);
      }
      addSummands(term.at(sum.right(), sum.operator() == Operator.MINUS ? -1 : 1), terms);
    } else {
      terms.add(term);
    }
  }

  /** The factor to split, weighted by the others, or else the product itself. */
  private Term costlyFactor(Term product) throws ModelException {
    List<Term> factors = new ArrayList<>();
    addFactors(product, factors);
    Term best = product;
    Cost most = Cost.LIKELY;
    for (Term factor : factors) {
      Cost cost = costOf(factor);
      if (cost.compareTo(most) >= 0) {
        best = factor;
        most = cost;
      }
    }
    return best;
  }

  /** Leaves out divisors. Weights are multiplied up, not divided out, since a factor may be 0. */
  private void addFactors(Term term, List<Term> factors) throws ModelException {
    if (!(term.part instanceof Operation product) || !isProduct(product)) {
      factors.add(term);
    } else if (product.operator() == Operator.DIVIDED) {
      addFactors(term.at(product.left(), 1 / valueOf(product.right(), term)), factors);
    } else {
      addFactors(term.at(product.left(), valueOf(product.right(), term)), factors);
      addFactors(term.at(product.right(), valueOf(product.left(), term)), factors);
    }
  }

  private Cost costOf(Term factor) {
    List<Reference> calls = callsIn(factor.part);
    if (!calls.isEmpty()) {
      return calls.stream().anyMatch(call -> call.parts().isEmpty()) ? Cost.BLOCK : Cost.LIKELY;
    }
    if (factor.part instanceof Reference variable && !factor.within.isParameter(variable)) {
      Definition definition = model.definitions().get(variable.name());
      return definition == null || callsIn(definition.body()).isEmpty() ? Cost.NONE : Cost.LIKELY;
    }
    boolean ofNames =
        isSum(factor.part)
            && summands(factor).stream().allMatch(each -> each.part instanceof Reference);
    return ofNames ? Cost.LIKELY : Cost.NONE;
  }

  private List<Reference> callsIn(Expression expression) {
    return expression
        .all()
        .filter(Reference.class::isInstance)
        .map(Reference.class::cast)
        .filter(each -> each.called() && model.definitions().containsKey(each.name()))
        .toList();
  }

  /** All of an if, max or min goes to the first argument that gives its value. */
  private List<Term> chosenArgument(Reference call, Term term) throws ModelException {
    BuiltIn function = BuiltIn.named(call.name()).orElseThrow();
    if (function == BuiltIn.IF) {
      int branch = valueOf(call.parts().get(0), term) != 0 ? 1 : 2;
      return summands(term.at(call.parts().get(branch), 1));
    }
    if (function == BuiltIn.MAX || function == BuiltIn.MIN) {
      double result = valueOf(call, term);
      for (Expression argument : call.parts()) {
        if (valueOf(argument, term) == result) {
          return summands(term.at(argument, 1));
        }
      }
    }
    return List.of();
  }

  private double valueOf(Expression part, Term around) throws ModelException {
    return evaluator.valueOf(part, around.within, around.arguments);
  }

  private static boolean isSum(Expression expression) {
    return expression instanceof Operation each
        && (each.operator() == Operator.PLUS || each.operator() == Operator.MINUS);
  }

  private static boolean isProduct(Expression expression) {
    return expression instanceof Operation each
        && (each.operator() == Operator.TIMES || each.operator() == Operator.DIVIDED);
  }
}
