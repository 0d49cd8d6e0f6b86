package io.codaprof.internal.report.render;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.report.Attribute;
import io.codaprof.internal.report.Branch;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.HotLine;
import io.codaprof.internal.report.Inconsistency;
import io.codaprof.internal.report.OwnValues;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.TracedWaits;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Findings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Computes the parts of the default view. */
final class SummaryContent {
  /** An event's metric, and its value in the scope. */
  record Event(Metric metric, double value) {}

  /** The tables by their keys in JSON. */
  final Map<String, Sheet<?>> sheets = new LinkedHashMap<>();

  final Optional<EfficiencyText> efficiency;

  private final Survey survey;
  private final List<Finding> findings;
  private final List<PathGroup> costliest;
  private final Totals visits;
  private final List<Event> events = new ArrayList<>();
  private final List<String> states = new ArrayList<>();
  private final Delays delays;
  private final boolean inconsistent;

  SummaryContent(Survey it, boolean rooted, int limit) throws IOException {
    survey = it;
    CubeFile file = it.file();
    Scope scope = it.scope();
    try (TracedWaits traced = TracedWaits.open(file, scope)) {
      findings = Findings.of(it, traced);
      if (ReportMetrics.isTime(it.metric())) {
        states.addAll(WaitSheet.overview(file, scope, traced));
      }
    }
    inconsistent = Inconsistency.isIn(file, it.metric());
    costliest = inconsistent ? List.of() : it.costliestWork().stream().limit(limit).toList();
    List<CallPath> shown = new ArrayList<>();
    for (PathGroup region : costliest) {
      shown.addAll(region.paths());
    }
    for (Branch branch : it.hotPath()) {
      shown.addAll(branch.group().paths());
    }
    visits = Totals.visitsOf(file, scope, shown);
    TreeSheets trees = new TreeSheets(it, visits, it.estimates().of(Inferred.SAMPLES), limit);
    sheets.put("findings", SystemSheets.findings(findings));
    sheets.put("activities", SystemSheets.activities(it));
    sheets.put("costliest", trees.flat(costliest));
    sheets.put("hot_path", inconsistent ? new Sheet<>(List.of()) : trees.hotPath());
    sheets.put("ranks", SystemSheets.ranks(it, Integer.MAX_VALUE));
    List<Attribute> attributes = Attribute.in(scope.paths());
    sheets.put(
        "attributes",
        new Sheet<>(attributes).column("name", "", Sheet.Style.TEXT, Attribute::name));
    for (Metric event : ReportMetrics.events(file)) {
      events.add(new Event(event, new OwnValues(file, event, Progress.NONE).of(scope.paths())));
    }
    sheets.put(
        "events",
        new Sheet<>(events)
            .column("name", "", Sheet.Style.TEXT, event -> event.metric.name())
            .column("unit", "", Sheet.Style.TEXT, event -> event.metric.unit())
            .column("value", "", Sheet.Style.REAL, Event::value));
    if (Estimates.areIn(file)) {
      sheets.put(
          "lines", EstimateSheets.lines(rooted ? List.of() : HotLine.in(file), trees.limit()));
      sheets.put("jvms", EstimateSheets.jvms(file, Integer.MAX_VALUE));
    }
    states.addAll(EstimateSheets.overview(it));
    RateSheets rates = new RateSheets(file, scope);
    states.addAll(rates.lines());
    sheets.put("rates", rates.whole());
    delays = new Delays(file, scope, trees.limit());
    sheets.putAll(delays.sheets);
    efficiency = EfficiencyText.of(it);
  }

  List<String> lines(UnaryOperator<String> bold) {
    if (inconsistent) {
      return SummaryText.onlyTotal(survey, findings, bold);
    }
    List<String> efficiencyLines = efficiency.map(text -> text.lines(bold)).orElse(List.of());
    return SummaryText.lines(
        survey, costliest, visits, findings, events, states, delays, efficiencyLines, bold);
  }
}
