package io.codaprof.internal.report.render;

import io.codaprof.analysis.CubeFile;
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
import io.codaprof.internal.report.Attribute;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.KeptRanks;
import io.codaprof.internal.report.Notices;
import io.codaprof.internal.report.PausedRanks;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Threads;
import io.codaprof.internal.report.WithoutAgent;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Writes one view of a file in any format, with what a reader must know about it. */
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

  private static final int JSON_VERSION = 1;

  private final CubeFile file;
  private final ViewContent content;
  private final Metric metric;
  private final View view;

  private Report(CubeFile file, ViewContent content) {
    this.file = file;
    this.content = content;
    metric = content.metric;
    view = content.view;
  }

  /** Reads all that is needed. Without a {@code top} in the request, tables have {@code rows}. */
  public static Report of(CubeFile file, Request request, int rows, Progress progress)
      throws IOException {
    return new Report(file, ViewContent.of(file, request, rows, progress));
  }

  /** What a reader must know about the numbers. A summary has the rest among its findings. */
  public List<String> notices() {
    List<String> notices = new ArrayList<>(Notices.of(file, metric.name()));
    if (WithoutAgent.is(file) && view != View.METRICS && !content.sheets.containsKey("findings")) {
      notices.add(WithoutAgent.notice(file));
    }
    if (!content.sheets.containsKey("findings")) {
      content.inconsistency.ifPresent(notices::add);
    }
    if (Estimates.isEstimate(file, metric)) {
      notices.add("The values of " + metric.name() + " are estimates from samples.");
    }
    notices.addAll(content.remarks);
    return notices;
  }

  public void writeText(Writer out, boolean colour) throws IOException {
    UnaryOperator<String> bold = text -> colour ? "\u001b[1m" + text + "\u001b[0m" : text;
    List<String> lines = new ArrayList<>(ReportText.wrap("", describeFile()));
    notices().forEach(notice -> lines.addAll(ReportText.wrap("", notice)));
    PausedRanks.notice(file).ifPresent(notice -> lines.addAll(ReportText.wrap("", notice)));
    KeptRanks.notice(file).ifPresent(notice -> lines.addAll(ReportText.wrap("", notice)));
    lines.addAll(PositionText.lines(JobPosition.of(file), bold));
    if (content.rooted) {
      String callers = NumberText.count(content.scope.roots().size(), "call path");
      lines.addAll(
          ReportText.wrap("", "Only " + rootName() + " and its callees, from " + callers + "."));
    }
    lines.addAll(
        content.text.isPresent()
            ? content.text.get().apply(bold)
            : table(content.nested.orElse(first()), bold));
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
            .put("view", content.by.isEmpty() ? view : "by")
            .put("by", content.by.stream().map(Attribute::name).toList())
            .put("metric", metric.name())
            .put("unit", metric.unit())
            .put("partial", Partial.is(file))
            .put("missing_ranks", file.attributes().get(Attributes.MISSING_RANKS))
            .put("position", PositionJson.of(JobPosition.of(file)))
            .put("later_run", LatestRun.after(file).orElse(null))
            .put("prediction", Predicted.machine(file).orElse(null))
            .put("prediction_caveat", file.attributes().get(Predicted.CAVEAT))
            .put("root", content.rooted ? rootName() : null)
            .put("without_agent", WithoutAgent.is(file))
            .put("lower_bounds", Notices.lowerBounds(file, metric).isPresent())
            .put("inconsistent", content.inconsistency.isPresent())
            .put("sampling", Estimates.areIn(file))
            .put("estimate", Estimates.isEstimate(file, metric))
            .put("total", content.total)
            .put("wall", content.survey.map(Survey::wall).orElse(Double.NaN))
            .put("threads", new Threads(file).total())
            .put(
                "unsupported_metrics",
                ReportMetrics.unsupported(file).stream().map(Metric::name).toList())
            .put("omitted_rows", first().omitted());
    content.efficiency.ifPresent(it -> json.put("efficiency", it.json()));
    content.sheets.forEach(json::put);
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
    if (content.by.isEmpty() && Estimates.areIn(file)) {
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
    return content.scope.roots().get(0).region().name();
  }

  private Sheet<?> first() {
    return content.sheets.values().iterator().next();
  }
}
