package io.codaprof.internal.model.report;

import com.google.gson.stream.JsonWriter;
import io.codaprof.internal.analysis.NumberText;
import io.codaprof.internal.analysis.Table;
import io.codaprof.internal.model.generate.FoldedBlock;
import io.codaprof.internal.model.generate.Run;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.MeasuredAt;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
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
public final class Errors {
  /**
   * One sub-model in one run.
   *
   * @param measured NaN if the run did not get there
   * @param share that of all its executions in the run's total; NaN for a captured value
   */
  record Row(MeasuredAt source, double predicted, double measured, double share) {
    /** Relative to the measurement, and positive if the model says more. */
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
  record Comparison(Run run, List<Row> rows) {}

  /** By name, n128 would come before n64. */
  private static final Comparator<Run> BY_PARAMETERS =
      Comparator.comparing(
          run -> run.parameters().values().stream().mapToDouble(Double::doubleValue).toArray(),
          Arrays::compare);

  private final Scenario scenario;
  private final boolean captured;
  private final List<String> defaults;
  private final Set<String> used = new HashSet<>();
  final List<Comparison> comparisons = new ArrayList<>();

  /**
   * @param captured whether the model is given the values that each run captured, besides the
   *     parameters in its name
   */
  public Errors(Scenario scenario, List<Run> runs, boolean captured, Consumer<String> warnings)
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

  private Comparison compare(Run run, List<MeasuredAt> sources) throws ModelException {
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
    return new Comparison(run, rows);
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
    for (Comparison comparison : comparisons) {
      out.append('\n').append(Table.plain(comparison.run.name())).append('\n');
      Table table =
          new Table(
              Table.number("Share"),
              Table.number("Measured"),
              Table.number("Predicted"),
              Table.number("Error"),
              Table.text("Sub-model"));
      int functions = 0;
      for (Row row : comparison.rows) {
        if (row.isValue() || ++functions <= top) {
          table.add(
              NumberText.percent(row.share),
              ReportFormat.numeral(row.measured),
              ReportFormat.numeral(row.predicted),
              row.errorText(),
              row.label() + (Double.isNaN(row.measured) ? ", not in this run" : ""));
        }
      }
      table.writeText(out);
      if (functions > top) {
        out.append(NumberText.count(functions - top, "more function") + "; --top 0 shows all.\n");
      }
    }
  }

  public void writeJson(Writer out) throws IOException {
    ReportFormat.json(out, "coda-model-check", scenario, this::writeFields);
  }

  private void writeFields(JsonWriter json) throws IOException {
    json.name("captured").value(captured).name("runs").beginArray();
    for (Comparison comparison : comparisons) {
      json.beginObject().name("run").value(comparison.run.name());
      ReportFormat.numbers(json.name("parameters"), comparison.run.parameters());
      json.name("models").beginArray();
      for (Row row : comparison.rows) {
        json.beginObject().name("name").value(row.source.name());
        json.name("kind").value(row.source.kind().name().toLowerCase(Locale.ROOT));
        ReportFormat.number(json.name("share"), row.share);
        ReportFormat.number(json.name("measured"), row.measured);
        ReportFormat.number(json.name("predicted"), row.predicted);
        ReportFormat.number(json.name("error"), row.error());
        json.endObject();
      }
      json.endArray().endObject();
    }
    json.endArray();
  }

  public void writeSvg(Writer out, int top) throws IOException {
    out.append(new ErrorPlot(scenario, comparisons, top).document());
  }
}
