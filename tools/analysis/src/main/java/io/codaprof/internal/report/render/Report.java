package io.codaprof.internal.report.render;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.position.JobPosition;
import io.codaprof.internal.position.PositionJson;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.Attribute;
import io.codaprof.internal.report.AttributeGroup;
import io.codaprof.internal.report.Branch;
import io.codaprof.internal.report.ClusterLocation;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.HotLine;
import io.codaprof.internal.report.KeptRanks;
import io.codaprof.internal.report.Notices;
import io.codaprof.internal.report.OwnValues;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.PausedRanks;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Spread;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.ThreadLoad;
import io.codaprof.internal.report.Threads;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.WithoutAgent;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Findings;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One view of a file, computed and ready to be written in any format. */
public final class Report {
  /**
   * What to report.
   *
   * @param top the most rows; a summary has a few regions unless it is told
   * @param by the attributes to group by, which then takes the place of a view
   * @param rank the only rank whose threads to list
   */
  public record Request(
      Optional<View> view,
      Optional<String> metric,
      Optional<String> root,
      Optional<Integer> top,
      List<String> by,
      Optional<Integer> rank) {
    public Request(
        Optional<View> view,
        Optional<String> metric,
        Optional<String> root,
        Optional<Integer> top,
        List<String> by) {
      this(view, metric, root, top, by, Optional.empty());
    }
  }

  /** An event's metric, and its value in the scope. */
  record Event(Metric metric, double value) {}

  private static final int JSON_VERSION = 1;
  private static final String ROWS = "rows";

  private final CubeFile file;
  private final Metric metric;
  private final Scope scope;
  private final View view;
  private final boolean rooted;
  private final Optional<Integer> rank;
  private final List<Attribute> by;
  private final List<String> remarks = new ArrayList<>();
  private double total = Double.NaN;

  /** The tables by their keys in JSON. The first is the one for CSV. */
  private final Map<String, Sheet<?>> sheets = new LinkedHashMap<>();

  private Optional<Survey> survey = Optional.empty();
  private Optional<EfficiencyText> efficiency = Optional.empty();
  private Function<UnaryOperator<String>, List<String>> body = bold -> table(first(), bold);

  private Report(CubeFile file, Request request) throws CubeFileException {
    this.file = file;
    Optional<String> name = request.metric();
    metric =
        name.isPresent() ? ReportMetrics.named(file, name.get()) : ReportMetrics.preferred(file);
    Optional<String> root = request.root();
    rooted = root.isPresent();
    rank = request.rank();
    Scope asked = root.isPresent() ? Scope.below(file, root.get()) : Scope.all(file);
    scope = ModelMarks.isCapture(metric.name()) ? asked : asked.dropValues();
    view = request.view().orElse(PathSums.isSummable(metric) ? View.SUMMARY : View.SPREAD);
    by = request.by().isEmpty() ? List.of() : Attribute.named(file, request.by());
  }

  /** Reads all that is needed. Without a {@code top} in the request, tables have {@code rows}. */
  public static Report of(CubeFile file, Request request, int rows, Progress progress)
      throws IOException {
    Report report = new Report(file, request);
    if (report.view == View.MESSAGES || report.view == View.SIZES) {
      MessageSheets messages = new MessageSheets(file, report.remarks);
      report.sheets.put(
          ROWS, messages.of(report.view, request, report.scope, request.top().orElse(rows)));
    } else if (report.by.isEmpty()) {
      report.compute(
          request.top().orElse(report.view == View.SUMMARY ? SummaryText.REGIONS : rows), progress);
    } else {
      report.group(request.top().orElse(rows), progress);
    }
    return report;
  }

  private void group(int limit, Progress progress) throws IOException {
    if (!OwnValues.suit(metric)) {
      throw new CubeFileException(
          metric.name() + " cannot be merged over call paths, as --by must. Use --view spread.");
    }
    OwnValues own = new OwnValues(file, metric, (at, all) -> progress.at(at, 2 * all));
    Totals visits = Totals.visits(file, scope, (at, all) -> progress.at(all + at, 2 * all));
    AttributeGroup whole = AttributeGroup.of(file, scope, by, own);
    total = whole.amount();
    Breakdown breakdown = new Breakdown(metric, by, whole, visits, limit);
    sheets.put(ROWS, breakdown.flat());
    body = bold -> table(breakdown.nested(), bold);
  }

  private void compute(int limit, Progress progress) throws IOException {
    if (view == View.METRICS) {
      sheets.put(ROWS, SystemSheets.metrics(file));
      return;
    }
    if (view == View.LINES || view == View.STATES || view == View.JVM) {
      requireEstimates();
    }
    if (view == View.LINES || view == View.JVM) {
      sheets.put(
          ROWS,
          view == View.LINES
              ? EstimateSheets.lines(HotLine.in(file), limit)
              : EstimateSheets.jvms(file, limit));
      return;
    }
    if (view == View.RATES) {
      RateSheets rates = new RateSheets(file, scope);
      remarks.addAll(rates.remarks());
      sheets.put(ROWS, rates.regions(limit));
      return;
    }
    if (view == View.WAITS) {
      sheets.put(ROWS, WaitSheet.of(file, metric, scope, limit));
      return;
    }
    if (view == View.COURSE) {
      CourseText course = new CourseText(file, limit);
      if (rooted || !ReportMetrics.isTime(metric)) {
        throw new CubeFileException(
            "--view course covers the whole run, so leave --root and --metric out.");
      }
      sheets.put(ROWS, course.sheet());
      body = course::lines;
      return;
    }
    if (view == View.SPREAD) {
      List<Spread> spreads = Spread.of(file, metric, scope, progress);
      sheets.put(ROWS, SystemSheets.spread(file, metric, spreads, limit));
      return;
    }
    if (!PathSums.isSummable(metric)) {
      throw new CubeFileException(
          metric.name() + " cannot be summed along the call tree. Use --view spread.");
    }
    if (view == View.THREADS) {
      sheets.put(
          ROWS, ThreadSheet.of(metric, ThreadLoad.of(file, metric, scope, rank, progress), limit));
      return;
    }
    if (view == View.CLUSTERS) {
      sheets.put(
          ROWS,
          SystemSheets.clusters(metric, ClusterLocation.of(file, metric, scope, progress), limit));
      return;
    }
    if (view == View.RANKS && !ReportMetrics.isTime(metric)) {
      throw new CubeFileException(
          "--view ranks needs the metric time, not " + metric.name() + ". Use --view imbalance.");
    }
    boolean onePass =
        view == View.RANKS
            || view == View.IMBALANCE
            || view == View.ACTIVITIES
            || view == View.SUMMARY;
    Survey it =
        Survey.of(file, metric, scope, (at, all) -> progress.at(at, onePass ? all : 2 * all));
    survey = Optional.of(it);
    total = it.totals().whole();
    if (view == View.SUMMARY) {
      summarize(it, limit);
      return;
    }
    if (onePass) {
      sheets.put(ROWS, systemSheet(it, limit));
      return;
    }
    Totals visits = Totals.visits(file, scope, (at, all) -> progress.at(all + at, 2 * all));
    TreeSheets trees = new TreeSheets(it, visits, it.estimates().of(Inferred.SAMPLES), limit);
    switch (view) {
      case TREE -> sheets.put(ROWS, trees.tree());
      case FLAT -> sheets.put(ROWS, trees.flat(it.regions()));
      case CALLERS -> sheets.put(ROWS, trees.callers());
      case HOT_PATH -> sheets.put(ROWS, trees.hotPath());
      case STATES -> sheets.put(ROWS, trees.states());
      default -> sheets.put(ROWS, trees.packages());
    }
  }

  private void requireEstimates() throws CubeFileException {
    if (!Estimates.areIn(file)) {
      throw new CubeFileException(
          "--view %s needs samples, and %s has none. Profile with this Coda, and without CODA_SAMPLING=off."
              .formatted(view, file.path()));
    }
    if (!ReportMetrics.isTime(metric)) {
      throw new CubeFileException(
          "--view " + view + " has its own columns, so leave --metric out.");
    }
    if (rooted && view != View.STATES) {
      throw new CubeFileException("--view " + view + " covers the whole run, so leave --root out.");
    }
    if (view == View.LINES && !Estimates.haveStacks(file) && HotLine.in(file).isEmpty()) {
      throw new CubeFileException(
          "--view lines needs the native sampler, which did not run. "
              + (WithoutAgent.is(file)
                  ? "Without the agent, set CODA_SAMPLING=10ms."
                  : "The job's output says why."));
    }
  }

  private Sheet<?> systemSheet(Survey it, int limit) throws IOException {
    return switch (view) {
      case RANKS -> SystemSheets.ranks(it, limit);
      case IMBALANCE -> SystemSheets.imbalance(it, limit);
      default -> SystemSheets.activities(it);
    };
  }

  private void summarize(Survey it, int limit) throws IOException {
    List<Finding> findings = Findings.of(it);
    List<PathGroup> costliest = it.costliestWork().stream().limit(limit).toList();
    List<CallPath> shown = new ArrayList<>();
    for (PathGroup region : costliest) {
      shown.addAll(region.paths());
    }
    for (Branch branch : it.hotPath()) {
      shown.addAll(branch.group().paths());
    }
    Totals visits = Totals.visitsOf(file, scope, shown);
    TreeSheets trees = new TreeSheets(it, visits, it.estimates().of(Inferred.SAMPLES), limit);
    sheets.put("findings", SystemSheets.findings(findings));
    sheets.put("activities", SystemSheets.activities(it));
    sheets.put("costliest", trees.flat(costliest));
    sheets.put("hot_path", trees.hotPath());
    sheets.put("ranks", SystemSheets.ranks(it, Integer.MAX_VALUE));
    List<Attribute> attributes = Attribute.in(scope.paths());
    sheets.put(
        "attributes",
        new Sheet<>(attributes).column("name", "", Sheet.Style.TEXT, Attribute::name));
    List<Event> events = new ArrayList<>();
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
    List<String> states = new ArrayList<>();
    if (ReportMetrics.isTime(metric)) {
      states.addAll(WaitSheet.overview(file, scope));
    }
    states.addAll(EstimateSheets.overview(it));
    RateSheets rates = new RateSheets(file, scope);
    states.addAll(rates.lines());
    sheets.put("rates", rates.whole());
    Delays delays = new Delays(file, scope, trees.limit());
    sheets.putAll(delays.sheets);
    efficiency = EfficiencyText.of(it);
    body =
        bold ->
            SummaryText.lines(
                it,
                costliest,
                trees.visits(),
                findings,
                events,
                states,
                delays,
                efficiency.map(text -> text.lines(bold)).orElse(List.of()),
                bold);
  }

  /** What a reader must know about the numbers. A summary has the rest among its findings. */
  public List<String> notices() {
    List<String> notices = new ArrayList<>(Notices.of(file, metric.name()));
    if (WithoutAgent.is(file) && view != View.METRICS && !sheets.containsKey("findings")) {
      notices.add(WithoutAgent.notice(file));
    }
    if (Estimates.isEstimate(file, metric)) {
      notices.add("The values of " + metric.name() + " are estimates from samples.");
    }
    notices.addAll(remarks);
    return notices;
  }

  public void writeText(Writer out, boolean colour) throws IOException {
    UnaryOperator<String> bold = text -> colour ? "\u001b[1m" + text + "\u001b[0m" : text;
    List<String> lines = new ArrayList<>(ReportText.wrap("", describeFile()));
    notices().forEach(notice -> lines.addAll(ReportText.wrap("", notice)));
    PausedRanks.notice(file).ifPresent(notice -> lines.addAll(ReportText.wrap("", notice)));
    KeptRanks.notice(file).ifPresent(notice -> lines.addAll(ReportText.wrap("", notice)));
    lines.addAll(PositionText.lines(JobPosition.of(file), bold));
    if (rooted) {
      String callers = NumberText.count(scope.roots().size(), "call path");
      lines.addAll(
          ReportText.wrap("", "Only " + rootName() + " and its callees, from " + callers + "."));
    }
    lines.addAll(body.apply(bold));
    for (String line : lines) {
      out.append(line).append('\n');
    }
  }

  public void writeCsv(Writer out) throws IOException {
    first().csv().writeCsv(out);
  }

  public void writeJson(Writer out) throws IOException {
    JsonReport json =
        new JsonReport("coda-report", JSON_VERSION, NumberText::exact)
            .put("file", file.path())
            .put("view", by.isEmpty() ? view : "by")
            .put("by", by.stream().map(Attribute::name).toList())
            .put("metric", metric.name())
            .put("unit", metric.unit())
            .put("partial", Partial.is(file))
            .put("missing_ranks", file.attributes().get(Attributes.MISSING_RANKS))
            .put("position", PositionJson.of(JobPosition.of(file)))
            .put("later_run", LatestRun.after(file).orElse(null))
            .put("prediction", Predicted.machine(file).orElse(null))
            .put("prediction_caveat", file.attributes().get(Predicted.CAVEAT))
            .put("root", rooted ? rootName() : null)
            .put("without_agent", WithoutAgent.is(file))
            .put("lower_bounds", Notices.lowerBounds(file, metric).isPresent())
            .put("sampling", Estimates.areIn(file))
            .put("estimate", Estimates.isEstimate(file, metric))
            .put("total", total)
            .put("wall", survey.map(Survey::wall).orElse(Double.NaN))
            .put("threads", new Threads(file).total())
            .put(
                "unsupported_metrics",
                ReportMetrics.unsupported(file).stream().map(Metric::name).toList())
            .put("omitted_rows", first().omitted());
    efficiency.ifPresent(it -> json.put("efficiency", it.json()));
    sheets.forEach(json::put);
    json.write(out);
  }

  private List<String> table(Sheet<?> sheet, UnaryOperator<String> bold) {
    boolean plainTitle =
        Set.of(
                View.MESSAGES,
                View.SIZES,
                View.METRICS,
                View.WAITS,
                View.RATES,
                View.RANKS,
                View.LINES,
                View.STATES,
                View.JVM)
            .contains(view);
    String title = sheet.title() + (plainTitle ? "" : " (" + metric.name() + ")");
    List<String> lines = new ArrayList<>(List.of("", bold.apply(Table.plain(title))));
    lines.addAll(sheet.text().lines());
    if (sheet.hasLowerBounds()) {
      lines.add(ReportText.LOWER_BOUND);
    }
    if (by.isEmpty() && Estimates.areIn(file)) {
      if (view == View.RANKS || view == View.THREADS || view == View.CLUSTERS) {
        lines.add("How time divides into work and waiting rests partly on estimates from samples.");
      } else if (lines.stream().anyMatch(line -> line.contains("inferred"))) {
        lines.add(ReportText.INFERRED);
      }
    }
    if (sheet.omitted() > 0) {
      lines.add(NumberText.count(sheet.omitted(), "more row") + "; --top 0 shows all.");
    }
    return lines;
  }

  private String describeFile() {
    Threads threads = new Threads(file);
    String device = file.attributes().getOrDefault(Attributes.DEVICE, "none");
    String strategy = file.attributes().getOrDefault(Attributes.AGGREGATION, "none");
    return "%s: %s%s, %s%s"
        .formatted(
            file.path(),
            NumberText.count(threads.rankCount(), "rank"),
            device.equals("none") ? "" : " on " + device,
            NumberText.count(threads.total(), "thread"),
            strategy.equals("none")
                ? ""
                : " in %s (%s)"
                    .formatted(NumberText.count(file.locations().size(), "location"), strategy));
  }

  private String rootName() {
    return scope.roots().get(0).region().name();
  }

  private Sheet<?> first() {
    return sheets.values().iterator().next();
  }
}
