package io.codaprof.internal.model.report;

import io.codaprof.internal.model.generate.FoldedBlock;
import io.codaprof.internal.model.generate.Run;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.MeasuredAt;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Compares each sub-model with what each run measured. */
public final class ModelErrors {
  /**
   * One sub-model in one run.
   *
   * @param measured NaN if the run did not get there
   * @param share the share of all its executions in the run's total; NaN for a captured value
   */
  record Row(MeasuredAt source, double predicted, double measured, double share) {
    /** The error relative to the measurement, and positive if the model says more. */
    double error() {
      return predicted == measured ? 0 : (predicted - measured) / Math.abs(measured);
    }

    String errorText() {
      return (error() > 0 && Double.isFinite(error()) ? "+" : "") + NumberText.percent(error());
    }

    boolean isValue() {
      return source.kind() == MeasuredAt.Kind.VALUE;
    }

    String label() {
      return source.name() + (isValue() ? "" : "()");
    }
  }

  /** The rows of a run: the program, the blocks by falling share, and the captured values. */
  record RunErrors(Run run, List<Row> rows) {}

  /** By name, n128 would come before n64. */
  private static final Comparator<Run> BY_PARAMETERS =
      Comparator.comparing(
          run -> run.parameters().values().stream().mapToDouble(Double::doubleValue).toArray(),
          Arrays::compare);

  private final Scenario scenario;
  private final boolean captured;
  private final List<String> defaults;
  private final Set<String> used = new HashSet<>();
  final List<RunErrors> comparisons = new ArrayList<>();

  /**
   * @param captured whether the model is given the values that each run captured, besides the
   *     parameters in its name
   */
  public ModelErrors(Scenario scenario, List<Run> runs, boolean captured, Consumer<String> warnings)
      throws ModelException {
    this.scenario = scenario;
    this.captured = captured;
    Set<String> known = scenario.checkNames(List.of(), warnings);
    List<MeasuredAt> sources = sources(warnings);
    SortedSet<String> foreign = new TreeSet<>();
    Set<String> defaults = new TreeSet<>();
    List<String> candidates = scenario.defaultVariables();
    for (Run run : runs.stream().sorted(BY_PARAMETERS).toList()) {
      comparisons.add(compare(run, sources));
      foreign.addAll(run.parameters().keySet());
      candidates.stream()
          .filter(name -> !run.parameters().containsKey(name))
          .forEach(defaults::add);
    }
    foreign.removeAll(known);
    for (String name : foreign) {
      warnings.accept(
          "the runs have a parameter '%s', which %s lacks. %s"
              .formatted(name, scenario.file(), ModelFile.suggestion(name, known)));
    }
    scenario.warnOfIdle(known, used, warnings);
    sources.forEach(each -> defaults.remove(each.name()));
    defaults.retainAll(used);
    this.defaults = List.copyOf(defaults);
  }

  private List<MeasuredAt> sources(Consumer<String> warnings) throws ModelException {
    ModelFile model = scenario.model(List.of());
    List<MeasuredAt> sources = new ArrayList<>();
    for (MeasuredAt source : model.sources()) {
      Definition definition = model.definitions().get(source.name());
      if (definition != null && definition.parameters().isEmpty()) {
        sources.add(source);
      } else {
        warnings.accept(
            "%s defines no '%s' without parameters, so that is not compared. Mend or delete the line '%s'."
                .formatted(scenario.file(), source.name(), Table.plain(source.text())));
      }
    }
    if (sources.isEmpty()) {
      throw new ModelException(
          "%s does not say where its functions are measured. Add lines such as 'block program []'."
              .formatted(scenario.file()));
    }
    return sources;
  }

  private RunErrors compare(Run run, List<MeasuredAt> sources) throws ModelException {
    List<Definition> facts = new ArrayList<>();
    for (MeasuredAt source : sources) {
      double value =
          captured && source.kind() == MeasuredAt.Kind.VALUE ? measure(run, source) : Double.NaN;
      if (!Double.isNaN(value)) {
        facts.add(Definition.of(source.name(), value, run.name()));
      }
    }
    run.parameters().forEach((name, value) -> facts.add(Definition.of(name, value, run.name())));
    Evaluator evaluator = new Evaluator(scenario.model(facts));
    double total = run.program().total();
    List<Row> rows = new ArrayList<>();
    for (MeasuredAt source : sources) {
      double predicted =
          evaluator.valueOf(new Expression.Reference(source.name(), List.of(), false), run.name());
      Optional<FoldedBlock> block =
          source.kind() == MeasuredAt.Kind.VALUE
              ? Optional.empty()
              : run.program().find(source.steps());
      double share = block.map(each -> each.total() / total).orElse(Double.NaN);
      rows.add(new Row(source, predicted, measure(run, source), share));
    }
    used.addAll(evaluator.usedNames());
    rows.sort(
        Comparator.comparing(Row::isValue)
            .thenComparing(row -> !row.source.steps().isEmpty())
            .thenComparingDouble(row -> -row.share));
    return new RunErrors(run, rows);
  }

  private static double measure(Run run, MeasuredAt source) {
    List<String> steps = source.steps();
    if (source.kind() != MeasuredAt.Kind.VALUE) {
      return run.program().find(steps).map(FoldedBlock::perExecution).orElse(Double.NaN);
    }
    int depth = steps.size() - 2;
    return run.program()
        .find(steps.subList(0, depth))
        .flatMap(block -> block.capture(steps.get(depth)))
        .map(capture -> capture.get(steps.get(depth + 1)))
        .orElse(Double.NaN);
  }

  /** Shows at most so many functions of each run, and all captured values. */
  public void writeText(Writer out, int top) throws IOException {
    out.append(ReportFormat.metricLine(scenario)).append('\n');
    if (!defaults.isEmpty()) {
      out.append("Defaults for: ").append(String.join(" ", defaults)).append('\n');
    }
    for (RunErrors comparison : comparisons) {
      out.append('\n').append(Table.plain(comparison.run.name())).append('\n');
      List<Row> shown = new ArrayList<>();
      int functions = 0;
      for (Row row : comparison.rows) {
        if (row.isValue() || ++functions <= top) {
          shown.add(row);
        }
      }
      sheet(shown).text().writeText(out);
      if (functions > top) {
        out.append(NumberText.count(functions - top, "more function") + "; --top 0 shows all.\n");
      }
    }
  }

  public void writeJson(Writer out) throws IOException {
    Sheet<RunErrors> runs =
        new Sheet<>(comparisons)
            .field("run", each -> each.run.name())
            .field("parameters", each -> each.run.parameters())
            .field("models", each -> sheet(each.rows));
    ReportFormat.json("coda-model-check", scenario)
        .put("captured", captured)
        .put("runs", runs)
        .write(out);
  }

  private static Sheet<Row> sheet(List<Row> rows) {
    return new Sheet<>(rows)
        .field("name", row -> row.source.name())
        .field("kind", row -> row.source.kind().name().toLowerCase(Locale.ROOT))
        .field("share", Row::share)
        .field("measured", Row::measured)
        .field("predicted", Row::predicted)
        .field("error", Row::error)
        .right("Share", row -> NumberText.percent(row.share))
        .right("Measured", row -> ReportFormat.numeral(row.measured))
        .right("Predicted", row -> ReportFormat.numeral(row.predicted))
        .right("Error", Row::errorText)
        .left(
            "Sub-model",
            row -> row.label() + (Double.isNaN(row.measured) ? ", not in this run" : ""));
  }

  public void writeSvg(Writer out, int top) throws IOException {
    out.append(new ErrorPlot(scenario, comparisons, top).document());
  }
}
