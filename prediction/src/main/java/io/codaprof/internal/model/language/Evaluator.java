package io.codaprof.internal.model.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Computes the values of a model. Only what a value needs has to be defined. Not thread-safe. */
public final class Evaluator {
  /** Functions that each call the last one twice would otherwise run for years. */
  private static final long MOST_STEPS = 20_000_000;

  private final Model model;
  private final Map<String, Double> known = new HashMap<>();
  private final Set<String> underWay = new LinkedHashSet<>();
  private long steps;

  public Evaluator(Model model) {
    this.model = model;
  }

  /** The value of an expression outside any function, such as {@code snd(1600)}. */
  public double valueOf(Expression expression, String place) throws ModelException {
    return valueOf(expression, new Definition("", List.of(), expression, place), new double[0]);
  }

  /** The value of a part of this definition's body, where its parameters have these values. */
  public double valueOf(Expression part, Definition within, double[] arguments)
      throws ModelException {
    underWay.clear();
    steps = 0;
    return evaluate(part, within, arguments);
  }

  private double evaluate(Expression expression, Definition within, double[] arguments)
      throws ModelException {
    if (++steps > MOST_STEPS) {
      throw new ModelException(within.place(), "the model takes too many steps. Simplify it.");
    }
    double value;
    if (expression instanceof Expression.Operation operation) {
      double left = evaluate(operation.left(), within, arguments);
      value = operation.operator().apply(left, evaluate(operation.right(), within, arguments));
    } else if (expression instanceof Expression.Reference reference) {
      value = resolve(reference, within, arguments);
    } else {
      value = ((Expression.Constant) expression).value();
    }
    if (!Double.isFinite(value)) {
      throw new ModelException(
          within.place(),
          "'%s' has no finite value. Look for a division by 0, or a root or logarithm of too small a number."
              .formatted(expression.text()));
    }
    return value;
  }

  private double resolve(Expression.Reference reference, Definition within, double[] arguments)
      throws ModelException {
    if (within.isParameter(reference)) {
      return arguments[within.parameters().indexOf(reference.name())];
    }
    Definition callee = model.definitions().get(reference.name());
    if (callee != null) {
      requireArguments(reference, callee.parameters().size(), within);
      return call(callee, evaluateAll(reference.parts(), within, arguments));
    }
    Optional<BuiltIn> found =
        reference.called() ? BuiltIn.named(reference.name()) : Optional.empty();
    BuiltIn function = found.orElseThrow(() -> unknown(reference, within));
    List<Expression> parts = reference.parts();
    requireArguments(
        reference,
        function.arguments == BuiltIn.ANY ? Math.max(1, parts.size()) : function.arguments,
        within);
    if (function == BuiltIn.IF) {
      boolean holds = evaluate(parts.get(0), within, arguments) != 0;
      return evaluate(parts.get(holds ? 1 : 2), within, arguments);
    }
    return function.apply(evaluateAll(parts, within, arguments));
  }

  private double[] evaluateAll(List<Expression> parts, Definition within, double[] arguments)
      throws ModelException {
    double[] values = new double[parts.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluate(parts.get(i), within, arguments);
    }
    return values;
  }

  private double call(Definition callee, double[] arguments) throws ModelException {
    Double earlier = known.get(callee.name());
    if (earlier != null) {
      return earlier;
    }
    if (!underWay.add(callee.name())) {
      List<String> chain = new ArrayList<>(underWay);
      chain.add(callee.name());
      throw new ModelException(
          callee.place(),
          "these definitions form a cycle: %s. Define one of them without the next."
              .formatted(
                  String.join(" -> ", chain.subList(chain.indexOf(callee.name()), chain.size()))));
    }
    double value = evaluate(callee.body(), callee, arguments);
    underWay.remove(callee.name());
    if (arguments.length == 0) {
      known.put(callee.name(), value);
    }
    return value;
  }

  private static void requireArguments(Expression.Reference call, int wanted, Definition within)
      throws ModelException {
    if (call.parts().size() != wanted) {
      throw new ModelException(
          within.place(),
          "'%s' takes %s argument%s, but '%s' gives it %s."
              .formatted(
                  call.name(), wanted, wanted == 1 ? "" : "s", call.text(), call.parts().size()));
    }
  }

  private static ModelException unknown(Expression.Reference reference, Definition within) {
    String remedy =
        reference.called()
            ? "Check its spelling, or define it."
            : "Check its spelling, define it, or give it a value as %s=... on the command line."
                .formatted(reference.name());
    return new ModelException(
        within.place(), "the name '%s' is not defined. %s".formatted(reference.name(), remedy));
  }
}
