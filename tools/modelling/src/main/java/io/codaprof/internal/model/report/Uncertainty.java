package io.codaprof.internal.model.report;

import io.codaprof.internal.model.fit.Fit;
import io.codaprof.internal.model.fit.Interval;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.Measurements;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.output.JsonReport;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The interval of a prediction. What slows one call path of a run slows the others, so no error is
 * taken to cancel another: all fitted variables go to the ends of their intervals together.
 */
final class Uncertainty {
  /** An interval that is wider than this share of the value asks for another run. */
  private static final double TOO_WIDE = 0.5;

  /** Each costs an evaluation of the model. Those with narrower intervals are taken to add. */
  private static final int MOST_PROBED = 300;

  private static final int MOST_NAMED = 3;

  /** A change of regime is named if its variable gives this share of the prediction. */
  private static final double NOTABLE = 0.05;

  private final ModelFile model;
  private final Expression function;
  private final double value;
  private final List<String> notes = new ArrayList<>();
  private final List<FittedVariable> variables;

  /** What the prediction gains as a variable goes from its low end to its high end. */
  private final Map<String, Double> effects = new HashMap<>();

  private @Nullable Interval interval;

  /** Takes the names of the definitions that the value needed, and the known fits by name. */
  Uncertainty(
      ModelFile model,
      Expression function,
      double value,
      Set<String> used,
      ConcurrentMap<String, Fit> fits)
      throws ModelException {
    this.model = model;
    this.function = function;
    this.value = value;
    variables = fittedAmong(used, fits);
    if (variables.isEmpty()) {
      notes.add(
          model.measurements().isEmpty()
              ? "The model does not hold its measurements. 'coda model generate' writes one that does."
              : "The prediction uses no fitted formula.");
      return;
    }
    try {
      for (FittedVariable each : variables.subList(0, Math.min(MOST_PROBED, variables.size()))) {
        Interval own = each.interval();
        effects.put(each.name(), valueWith(each, own.high()) - valueWith(each, own.low()));
      }
      variables.sort(Comparator.comparingDouble(each -> -Math.abs(effectOf(each))));
      Interval whole = intervalOf(variables);
      noteDoubts();
      interval = whole;
    } catch (ModelException e) {
      notes.add("Within the intervals of its fitted formulas, the prediction has no bound.");
    }
  }

  /** The variables that were not edited, the widest interval first. */
  private List<FittedVariable> fittedAmong(Set<String> used, ConcurrentMap<String, Fit> fits)
      throws ModelException {
    Evaluator evaluator = new Evaluator(model);
    List<Map.Entry<Measurements, Double>> values = new ArrayList<>();
    Set<String> parameterNames = new TreeSet<>();
    List<String> edited = new ArrayList<>();
    for (Definition each : model.definitions().values()) {
      Measurements measured = model.measurements().get(each.name());
      if (measured != null && used.contains(each.name())) {
        if (measured.belongTo(each)) {
          values.add(Map.entry(measured, evaluator.valueOf(each.body(), each.place())));
          parameterNames.addAll(measured.settings().get(0).keySet());
        } else {
          edited.add(each.name());
        }
      }
    }
    if (!edited.isEmpty()) {
      notes.add("Edited or redefined, and so taken as exact: " + String.join(", ", edited) + ".");
    }
    Map<String, Double> parameters = new HashMap<>();
    for (String name : parameterNames) {
      try {
        parameters.put(
            name, evaluator.valueOf(new Expression.Reference(name, List.of(), false), ""));
      } catch (ModelException e) {
        notes.add(
            "The interval holds only for the measured " + name + ", which has no value here.");
      }
    }
    return values.parallelStream()
        .map(each -> FittedVariable.of(each.getKey(), each.getValue(), parameters, fits))
        .sorted(Comparator.comparingDouble(each -> -each.interval().width()))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private double effectOf(FittedVariable variable) {
    return effects.getOrDefault(variable.name(), 0.0);
  }

  private Interval intervalOf(List<FittedVariable> all) throws ModelException {
    return new Interval(value, value).with(extreme(all, false)).with(extreme(all, true));
  }

  private double extreme(List<FittedVariable> all, boolean high) throws ModelException {
    List<Definition> ends = new ArrayList<>();
    for (FittedVariable each : all) {
      boolean adds = effectOf(each) >= 0;
      double end = adds == high ? each.interval().high() : each.interval().low();
      ends.add(Definition.of(each.name(), end, ModelValue.PLACE));
    }
    return new Evaluator(model.with(ends)).valueOf(function, ModelValue.PLACE);
  }

  private double valueWith(FittedVariable variable, double instead) throws ModelException {
    Definition changed = Definition.of(variable.name(), instead, ModelValue.PLACE);
    return new Evaluator(model.with(List.of(changed))).valueOf(function, ModelValue.PLACE);
  }

  private void noteDoubts() throws ModelException {
    List<FittedVariable> changing =
        variables.stream()
            .filter(each -> each.fit().regime().isPresent())
            .limit(MOST_NAMED)
            .toList();
    for (FittedVariable each : changing) {
      if (Math.abs(valueWith(each, 2 * each.value()) - value) >= NOTABLE * Math.abs(value)) {
        notes.add(each.name() + " " + each.fit().regime().orElseThrow() + ".");
      }
    }
    FittedVariable widest = variables.get(0);
    widest
        .target()
        .forEach(
            (name, wanted) -> {
              double[] measured = widest.measured(name);
              if (measured.length == 1 && measured[0] != wanted) {
                notes.add(
                    "Only %s=%s was measured, so the interval does not cover how costs change with it."
                        .formatted(name, Expression.numeral(measured[0])));
              }
            });
  }

  private SortedMap<String, Double> bestRun() throws ModelException {
    List<SortedMap<String, Double>> runs = variables.get(0).nextRuns();
    SortedMap<String, Double> best = runs.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (SortedMap<String, Double> run : runs) {
      List<FittedVariable> after = new ArrayList<>(variables);
      after.subList(0, Math.min(MOST_NAMED, after.size())).replaceAll(each -> each.after(run));
      double width = intervalOf(after).width();
      if (width < least) {
        least = width;
        best = run;
      }
    }
    return best;
  }

  Optional<Interval> interval() {
    return Optional.ofNullable(interval);
  }

  List<String> notes() {
    return notes;
  }

  /** Null if the interval is narrow enough, or no run would bound it. */
  private @Nullable SortedMap<String, Double> nextRun() {
    try {
      return interval != null && interval.width() > TOO_WIDE * Math.abs(value) ? bestRun() : null;
    } catch (ModelException e) {
      return null;
    }
  }

  void writeText(Writer out) throws IOException {
    SortedMap<String, Double> nextRun = nextRun();
    out.append(
        interval == null
            ? "Interval: none\n"
            : "Interval: %s to %s (90%%)\n"
                .formatted(
                    ReportFormat.numeral(interval.low()), ReportFormat.numeral(interval.high())));
    if (nextRun != null) {
      out.append("That is too wide to rely on. ")
          .append(
              nextRun.isEmpty() ? "Another run" : "A run with " + ReportFormat.assignments(nextRun))
          .append(" would narrow it most.\n");
    }
    for (String note : notes) {
      out.append(note).append('\n');
    }
  }

  JsonReport addTo(JsonReport report) {
    return report
        .put("low", interval == null ? null : interval.low())
        .put("high", interval == null ? null : interval.high())
        .put("next_run", nextRun())
        .put("notes", notes);
  }
}
