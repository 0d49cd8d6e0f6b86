package io.codaprof.internal.model.report;

import io.codaprof.internal.model.fit.Fit;
import io.codaprof.internal.model.fit.Interval;
import io.codaprof.internal.model.generate.FoldedBlock;
import io.codaprof.internal.model.generate.Run;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.MeasuredAt;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.model.language.ModelFile;
import io.codaprof.internal.model.report.ModelErrors.Row;
import io.codaprof.internal.model.report.ModelErrors.RunErrors;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.plot.Svg;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** A page without scripts or links that plots the runs, the fit and its interval. */
public final class FitPage {
  /** The curves go on to this multiple of a parameter's largest value. */
  private static final int BEYOND = 2;

  private static final int STEPS = 16;

  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
      <title>%1$s</title>
      <style>
      body { font: 15px sans-serif; margin: 1.5em; color: #222; background: white }
      section { display: inline-block; vertical-align: top; max-width: 100%%; margin-right: 1.5em }
      section p { width: 0; min-width: 100%%; overflow-wrap: anywhere; margin: .3em 0 }
      h2 { font-size: 1.1em; margin-bottom: 0; overflow-wrap: anywhere }
      svg { max-width: 100%%; height: auto; vertical-align: top }
      </style>
      <h1>%1$s</h1>
      <p>Circles are runs, lines the model, and bands its 90%% interval, where the model has one. Grey
      lies beyond the runs. A function includes its callees; those that cost most themselves come first.</p>
      """;

  private final ConcurrentMap<String, Fit> fits = new ConcurrentHashMap<>();
  private final Scenario scenario;
  private final List<RunErrors> comparisons;
  private final SortedMap<String, DoubleSummaryStatistics> varied = new TreeMap<>();

  public FitPage(Scenario scenario, ModelErrors report) throws ModelException {
    this.scenario = scenario;
    comparisons = report.comparisons;
    for (RunErrors each : comparisons) {
      each.run()
          .parameters()
          .forEach(
              (name, value) ->
                  varied.computeIfAbsent(name, key -> new DoubleSummaryStatistics()).accept(value));
    }
    varied.values().removeIf(range -> range.getMin() == range.getMax());
    if (varied.isEmpty()) {
      throw new ModelException(
          "no parameter varies in these runs, so there is no curve to plot."
              + " Give a directory of runs named like app.p4.n100.r1, or use --format svg.");
    }
  }

  /** Plots at most so many functions. */
  public void write(Writer out, int top) throws IOException {
    out.append(HEAD.formatted(Svg.escape(scenario.file().getFileName() + " against its runs")));
    for (MeasuredAt source : costliest(top)) {
      Set<String> notes = new LinkedHashSet<>();
      out.append("<section><h2>").append(Svg.escape(source.name())).append("()</h2>\n");
      paragraph(
          out, source.steps().isEmpty() ? "The whole program" : String.join(" > ", source.steps()));
      for (String parameter : varied.keySet()) {
        out.append(plot(source, parameter, notes).document());
      }
      for (String note : notes) {
        paragraph(out, note);
      }
      out.append("</section>\n");
    }
    out.append("</html>\n");
  }

  private static void paragraph(Writer out, String text) throws IOException {
    out.append("<p>").append(Svg.escape(text)).append("</p>\n");
  }

  /** The program, and then the functions by the most that they cost themselves in any run. */
  private List<MeasuredAt> costliest(int top) {
    Map<MeasuredAt, Double> costs = new LinkedHashMap<>();
    for (RunErrors each : comparisons) {
      for (Row row : each.rows()) {
        if (!row.isValue()) {
          each.run()
              .program()
              .find(row.source().steps())
              .ifPresent(block -> costs.merge(row.source(), block.outsideBlocks(), Math::max));
        }
      }
    }
    return costs.keySet().stream()
        .sorted(
            Comparator.comparing((MeasuredAt source) -> !source.steps().isEmpty())
                .thenComparingDouble(source -> -costs.getOrDefault(source, 0.0)))
        .limit(top)
        .toList();
  }

  private FitPlot plot(MeasuredAt source, String parameter, Set<String> notes) {
    DoubleSummaryStatistics range = varied.getOrDefault(parameter, new DoubleSummaryStatistics());
    double end = Math.max(range.getMax(), BEYOND * range.getMax());
    PlotAxis across = new PlotAxis(range.getMin(), end, FitPlot.LEFT, FitPlot.RIGHT);
    Map<SortedMap<String, Double>, List<FitPlot.Dot>> groups = new LinkedHashMap<>();
    for (RunErrors each : comparisons) {
      Run run = each.run();
      SortedMap<String, Double> others = new TreeMap<>(run.parameters());
      double x = others.getOrDefault(parameter, Double.NaN);
      others.remove(parameter);
      run.program()
          .find(source.steps())
          .map(FoldedBlock::perExecution)
          .ifPresent(
              y ->
                  groups
                      .computeIfAbsent(others, key -> new ArrayList<>())
                      .add(new FitPlot.Dot(x, y, run.name())));
    }
    List<FitPlot.Series> series = new ArrayList<>();
    for (SortedMap<String, Double> others : shown(groups)) {
      Map<String, Double> differing = new TreeMap<>(others);
      differing.keySet().retainAll(varied.keySet());
      series.add(
          new FitPlot.Series(
              ReportFormat.assignments(differing),
              groups.getOrDefault(others, List.of()),
              curve(source, others, parameter, across, notes)));
    }
    if (series.size() < groups.size()) {
      notes.add(
          "The plot over %s leaves out %s of the other parameters."
              .formatted(parameter, NumberText.count(groups.size() - series.size(), "setting")));
    }
    String unit = comparisons.get(0).run().unit();
    String quantity = scenario.metric() + (unit.isEmpty() ? "" : " (" + unit + ")");
    String title =
        source.kind() == MeasuredAt.Kind.PATH || source.steps().isEmpty()
            ? "A mean process"
            : "One execution";
    return new FitPlot(
        title + ", over " + parameter, parameter, quantity, across, range.getMax(), series);
  }

  /** As many settings as there are colours: those with the most runs, and then the largest. */
  private static List<SortedMap<String, Double>> shown(
      Map<SortedMap<String, Double>, List<FitPlot.Dot>> groups) {
    List<SortedMap<String, Double>> settings = new ArrayList<>(groups.keySet());
    settings.stream()
        .sorted(Comparator.comparingInt(each -> groups.getOrDefault(each, List.of()).size()))
        .limit(Math.max(0, settings.size() - Svg.COLOURS.size()))
        .toList()
        .forEach(settings::remove);
    return settings;
  }

  private List<FitPlot.Estimate> curve(
      MeasuredAt source,
      Map<String, Double> others,
      String parameter,
      PlotAxis across,
      Set<String> notes) {
    List<FitPlot.Estimate> curve = new ArrayList<>();
    Expression function = new Expression.Reference(source.name(), List.of(), false);
    for (int step = 0; step <= STEPS; step++) {
      double x = across.at((double) step / STEPS);
      Map<String, Double> setting = new HashMap<>(others);
      setting.put(parameter, x);
      List<Definition> facts = new ArrayList<>();
      setting.forEach((name, value) -> facts.add(Definition.of(name, value, "the plot")));
      try {
        ModelFile model = scenario.model(facts);
        Evaluator evaluator = new Evaluator(model);
        double value = evaluator.valueOf(function, "the plot");
        Uncertainty doubt = new Uncertainty(model, function, value, evaluator.usedNames(), fits);
        Interval interval = doubt.interval().orElse(new Interval(value, value));
        curve.add(new FitPlot.Estimate(x, value, interval.low(), interval.high()));
        if (step == STEPS) {
          notes.addAll(doubt.notes());
        }
      } catch (ModelException e) {
        notes.add("The curve has a gap: " + e.getMessage());
      }
    }
    return curve;
  }
}
