package io.codaprof.internal.report.render;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.Attribute;
import io.codaprof.internal.report.AttributeGroup;
import io.codaprof.internal.report.ClusterLocation;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.HotLine;
import io.codaprof.internal.report.Inconsistency;
import io.codaprof.internal.report.MixedCaptures;
import io.codaprof.internal.report.OwnValues;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.Spread;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.ThreadLoad;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.WithoutAgent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Computes the tables of the view that is asked for, or refuses a request that does not suit it.
 */
final class ViewContent {
  private static final String ROWS = "rows";
  private static final Set<View> WITHOUT_METRIC =
      Set.of(
          View.METRICS, View.MESSAGES, View.SIZES, View.LINES, View.JVM, View.COURSE, View.RATES);

  private static final Set<View> MERGING_REGIONS =
      Set.of(
          View.SUMMARY, View.HOT_PATH, View.PACKAGES, View.ACTIVITIES, View.THREADS, View.CLUSTERS);

  final Metric metric;
  final Scope scope;
  final View view;
  final boolean rooted;
  final List<Attribute> by;
  final List<String> remarks = new ArrayList<>();
  double total = Double.NaN;

  /** Why the metric's values cannot be trusted, if the view shows them. */
  Optional<String> inconsistency = Optional.empty();

  /** The tables by their keys in JSON. The first is the one for CSV. */
  final Map<String, Sheet<?>> sheets = new LinkedHashMap<>();

  Optional<Survey> survey = Optional.empty();
  Optional<EfficiencyText> efficiency = Optional.empty();

  /** The lines for people, given how to make text bold, where they are more than one table. */
  Optional<Function<UnaryOperator<String>, List<String>>> text = Optional.empty();

  /** What people see in place of the first table. */
  Optional<Sheet<?>> nested = Optional.empty();

  private final CubeFile file;
  private final Optional<Integer> rank;

  private ViewContent(CubeFile file, Report.Request request) throws CubeFileException {
    this.file = file;
    Optional<String> name = request.metric();
    metric =
        name.isPresent() ? ReportMetrics.named(file, name.get()) : ReportMetrics.preferred(file);
    Optional<String> root = request.root();
    rooted = root.isPresent();
    rank = request.rank();
    Scope asked = root.isPresent() ? Scope.below(file, root.get()) : Scope.all(file);
    scope = ModelMarks.isCapture(metric.name()) ? asked : asked.dropValues();
    boolean mixed = MixedCaptures.areIn(metric, scope.paths());
    view =
        request
            .view()
            .orElse(!PathSums.isSummable(metric) ? View.SPREAD : mixed ? View.FLAT : View.SUMMARY);
    if (mixed && (!request.by().isEmpty() || MERGING_REGIONS.contains(view))) {
      throw new CubeFileException(
          metric.name()
              + " holds several values, which this view would merge. Choose one, as with --root 'VALUE n', or use --view spread.");
    }
    by = request.by().isEmpty() ? List.of() : Attribute.named(file, request.by());
  }

  static ViewContent of(CubeFile file, Report.Request request, int rows, Progress progress)
      throws IOException {
    ViewContent content = new ViewContent(file, request);
    if (content.view == View.MESSAGES || content.view == View.SIZES) {
      MessageSheets messages = new MessageSheets(file, content.remarks);
      content.sheets.put(
          ROWS, messages.of(content.view, request, content.scope, request.top().orElse(rows)));
    } else if (content.by.isEmpty()) {
      content.compute(
          request.top().orElse(content.view == View.SUMMARY ? SummaryText.REGIONS : rows),
          progress);
    } else {
      content.group(request.top().orElse(rows), progress);
    }
    if (!content.by.isEmpty() || !WITHOUT_METRIC.contains(content.view)) {
      content.inconsistency = Inconsistency.notice(file, content.metric);
    }
    return content;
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
    nested = Optional.of(breakdown.nested());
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
      text = Optional.of(course::lines);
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
      SummaryContent summary = new SummaryContent(it, rooted, limit);
      sheets.putAll(summary.sheets);
      efficiency = summary.efficiency;
      text = Optional.of(summary::lines);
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
}
