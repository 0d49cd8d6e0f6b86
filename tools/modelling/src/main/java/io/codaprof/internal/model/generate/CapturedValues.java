package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.MeasuredAt;
import io.codaprof.internal.model.language.ModelException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The variables that stand for {@code ${x}}. Captures that agree in every run share one. */
final class CapturedValues {
  /** One variable, and the context that was the first to need it. */
  record Variable(String name, Context context, String value, String statistic) {
    List<Point> points() {
      return context.points(sample -> in(sample.block()).orElse(Double.NaN));
    }

    Optional<Double> in(FoldedBlock block) {
      return block.capture(value).map(capture -> capture.get(statistic));
    }

    MeasuredAt source() {
      List<String> steps = new ArrayList<>(context.first.context);
      steps.addAll(List.of(value, statistic));
      return new MeasuredAt(name, MeasuredAt.Kind.VALUE, steps);
    }
  }

  private final Names names;
  private final Map<List<Object>, Variable> variables = new LinkedHashMap<>();

  CapturedValues(Names names) {
    this.names = names;
  }

  /** The name for {@code ${value:statistic}} in an expression of this context. */
  String nameOf(Context user, String value, String statistic, String place) throws ModelException {
    if (!FoldedBlock.Capture.STATISTICS.contains(statistic)) {
      throw new ModelException(
          place,
          "'%s' is no statistic. Write ${%s}, or add :min or :max.".formatted(statistic, value));
    }
    Variable wanted = new Variable("", capturing(user, value, place), value, statistic);
    List<Point> points = wanted.points();
    if (points.stream()
        .allMatch(p -> Double.valueOf(p.value()).equals(p.parameters().get(value)))) {
      return value;
    }
    String plain = Names.identifier(value) + (statistic.equals("mean") ? "" : "_" + statistic);
    return variables
        .computeIfAbsent(
            List.of(plain, points),
            key -> {
              String wish = names.isFree(plain) ? plain : plain + "_in_" + wanted.context.function;
              return new Variable(names.take(wish), wanted.context, value, statistic);
            })
        .name();
  }

  List<Variable> variables() {
    return List.copyOf(variables.values());
  }

  /** What the variables so far were in this run. */
  List<Definition> valuesIn(Run run) {
    List<Definition> values = new ArrayList<>();
    for (Variable variable : variables.values()) {
      run.program()
          .find(variable.context.first.context)
          .flatMap(variable::in)
          .ifPresent(value -> values.add(Definition.of(variable.name, value, run.name())));
    }
    return values;
  }

  /** The block itself, else the nearest that encloses it, else the nearest anywhere. */
  private static Context capturing(Context user, String value, String place) throws ModelException {
    for (Context around = user; around != null; around = around.parent) {
      if (around.captures(value)) {
        return around;
      }
    }
    return user.nearest(each -> each.captures(value))
        .orElseThrow(
            () ->
                new ModelException(
                    place,
                    "no run captured a value '%s'. Capture it in or around the block."
                        .formatted(value)));
  }
}
