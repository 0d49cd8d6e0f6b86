package io.codaprof.internal.model.report;

import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.ExpressionParser;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.output.JsonReport;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The value of the program or of one function, and the parameters that it rests on. */
public final class ModelValue {
  static final String PLACE = "the function to predict";

  final Scenario scenario;
  final ModelFile model;
  final Expression function;
  final double value;
  private final Map<String, Double> given;
  private final Map<String, Double> defaults;
  private final Uncertainty uncertainty;

  /** The function is any expression, such as {@code cg} or {@code snd(1600)}. */
  public ModelValue(Scenario scenario, String text, Consumer<String> warnings)
      throws ModelException {
    this.scenario = scenario;
    model = scenario.model(List.of());
    function = ExpressionParser.parse(text, PLACE);
    if (text.equals(ModelFile.PROGRAM + "()")
        && !model.definitions().containsKey(ModelFile.PROGRAM)) {
      throw new ModelException(
          "%s defines no %s. Define it, or name a function with --function."
              .formatted(scenario.file(), text));
    }
    Set<String> known = scenario.checkNames(List.of(function), warnings);
    Evaluator evaluator = new Evaluator(model);
    value = evaluator.valueOf(function, PLACE);
    scenario.warnOfIdle(known, evaluator.usedNames(), warnings);
    given = evaluator.usedValues(scenario.givenVariables());
    defaults = evaluator.usedValues(scenario.defaultVariables());
    uncertainty =
        new Uncertainty(model, function, value, evaluator.usedNames(), new ConcurrentHashMap<>());
  }

  public void writeText(Writer out) throws IOException {
    out.append(headline()).append('\n');
    out.append(ReportFormat.metricLine(scenario)).append('\n');
    if (!given.isEmpty()) {
      out.append("Given: ").append(ReportFormat.assignments(given)).append('\n');
    }
    if (!defaults.isEmpty()) {
      out.append("Defaults: ").append(ReportFormat.assignments(defaults)).append('\n');
    }
    uncertainty.writeText(out);
  }

  public void writeJson(Writer out) throws IOException {
    json("coda-model-eval").write(out);
  }

  JsonReport json(String format) {
    JsonReport report =
        ReportFormat.json(format, scenario).put("function", function.text()).put("value", value);
    return uncertainty.addTo(report).put("given", given).put("defaults", defaults);
  }

  String headline() {
    return function.text() + " = " + Expression.numeral(value);
  }

  Map<String, Double> parameters() {
    Map<String, Double> all = new LinkedHashMap<>(given);
    all.putAll(defaults);
    return all;
  }
}
