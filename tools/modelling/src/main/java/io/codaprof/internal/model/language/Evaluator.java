package io.codaprof.internal.model.language;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Computes the values of a model. Only what a value needs has to be defined. Not thread-safe. */
public final class Evaluator {
  /** Functions that each call the last one twice would otherwise run for years. */
  private static final long MOST_STEPS = 20_000_000;

  /** The most calls and operands inside each other. The deepest generated call tree needs 600. */
  private static final int DEEPEST = 700;

  private final ModelFile model;
  private final Set<String> used = new HashSet<>();
  private final Map<String, Double> known = new HashMap<>();
  private final Set<String> underWay = new LinkedHashSet<>();
  private long steps;
  private int depth;

  public Evaluator(ModelFile model) {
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
    depth = 0;
    return evaluate(part, within, arguments);
  }

  /** The definitions that the values so far have needed. */
  public Set<String> usedNames() {
    return Collections.unmodifiableSet(used);
  }

  /** The values of those of these variables that were needed so far. */
  public Map<String, Double> usedValues(List<String> variables) {
    Map<String, Double> values = new LinkedHashMap<>();
    for (String name : variables) {
      Double value = known.get(name);
      if (value != null) {
        values.put(name, value);
      }
    }
    return values;
  }

  private double evaluate(Expression expression, Definition within, double[] arguments)
      throws ModelException {
    if (++steps > MOST_STEPS) {
      throw new ModelException(within.place(), "the model takes too many steps. Simplify it.");
    }
    if (++depth > DEEPEST) {
      throw new ModelException(
          within.place(), "the definitions are nested too deeply. Merge some of them.");
    }
    double value;
    if (expression instanceof Expression.Operation operation) {
      value = chain(operation, within, arguments);
    } else if (expression instanceof Expression.Reference reference) {
      value = resolve(reference, within, arguments);
    } else {
      value = ((Expression.Constant) expression).value();
    }
    depth--;
    return finite(value, expression, within);
  }

  /** Loops over the left operands, so that a long sum takes no stack. */
  private double chain(Expression.Operation last, Definition within, double[] arguments)
      throws ModelException {
    Deque<Expression.Operation> operations = new ArrayDeque<>(2);
    Expression first = last;
    while (first instanceof Expression.Operation operation) {
      operations.push(operation);
      first = operation.left();
    }
    double value = evaluate(first, within, arguments);
    for (Expression.Operation operation : operations) {
      double right = evaluate(operation.right(), within, arguments);
      value = finite(operation.operator().apply(value, right), operation, within);
    }
    return value;
  }

  private static double finite(double value, Expression expression, Definition within)
      throws ModelException {
    if (!Double.isFinite(value)) {
      throw new ModelException(
          within.place(),
          "'%s' has no finite value. Look for a division by 0, an overflow, or a root or logarithm of too small a number."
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
    used.add(callee.name());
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

  private ModelException unknown(Expression.Reference reference, Definition within) {
    List<String> candidates = new ArrayList<>(within.parameters());
    candidates.addAll(model.definitions().keySet());
    if (reference.called()) {
      Arrays.stream(BuiltIn.values()).map(BuiltIn::word).forEach(candidates::add);
    }
    String remedy =
        reference.called()
            ? "Correct or define it."
            : "Correct or define it, or add %s=... to the command line."
                .formatted(reference.name());
    return new ModelException(
        within.place(),
        "the name '%s' is not defined. %s %s"
            .formatted(
                reference.name(), ModelFile.suggestion(reference.name(), candidates), remedy));
  }
}
