package io.codaprof.internal.report.render;

import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.report.Attribute;
import io.codaprof.internal.report.Branch;
import io.codaprof.internal.report.ClusterLocation;
import io.codaprof.internal.report.Cores;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.HotLine;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import io.codaprof.internal.report.Traffic;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The default report: one screen that says where the time went. */
final class SummaryText {
  static final int REGIONS = 5;
  private static final int BAR = 40;
  private static final int LINES = 3;

  /** A line is shown from this part of the work. */
  private static final double HOT_LINE = 0.02;

  /** Less than this is a few samples. */
  private static final double HOT_SECONDS = 0.05;

  private final Survey survey;
  private final UnaryOperator<String> bold;
  private final boolean time;
  private final ShortNames names;
  private final List<String> lines = new ArrayList<>();

  private SummaryText(Survey survey, UnaryOperator<String> bold) {
    this.survey = survey;
    this.bold = bold;
    names = ShortNames.of(survey.file());
    time = ReportMetrics.isTime(survey.metric());
  }

  static List<String> lines(
      Survey survey,
      List<PathGroup> costliest,
      Totals visits,
      List<Finding> findings,
      List<SummaryContent.Event> events,
      List<String> states,
      Delays delays,
      List<String> efficiency,
      UnaryOperator<String> bold) {
    SummaryText screen = new SummaryText(survey, bold);
    screen.cores();
    screen.lines.addAll(efficiency);
    screen.split();
    states.forEach(screen::state);
    screen.work(costliest, visits);
    screen.entities();
    screen.events(events);
    if (screen.time) {
      screen.lines.addAll(delays.lines(bold));
    }
    screen.findings(findings);
    return screen.lines;
  }

  /** For a metric whose own values cannot be trusted, on which all the rest builds. */
  static List<String> onlyTotal(Survey survey, List<Finding> findings, UnaryOperator<String> bold) {
    SummaryText screen = new SummaryText(survey, bold);
    screen.total("Total " + survey.metric().name());
    screen.findings(findings);
    return screen.lines;
  }

  private void cores() {
    long ranks = survey.threads().rankCount();
    if (!Double.isFinite(survey.wall()) || ReportMetrics.areDifferences(survey.file())) {
      return;
    }
    // A sum tells only the mean of its ranks.
    String bound = Processes.hasSums(survey.file()) ? "at least " : "";
    if (Predicted.is(survey.file())) {
      lines.add(
          "Predicted time " + NumberText.seconds(survey.wall()) + ", from the end of MPI_Init.");
      return;
    }
    String text = "Wall time " + bound + NumberText.seconds(survey.wall()) + ".";
    Cores cores = survey.cores();
    if (Double.isFinite(cores.busy())) {
      boolean unseenQueue = cores.areTooFew() && !Estimates.areIn(survey.file());
      text += " Busy cores: " + (cores.upperBound() || unseenQueue ? "at most " : "");
      text += NumberText.ratio(cores.busy());
      if (Double.isFinite(cores.available())) {
        text += " of " + NumberText.count(cores.available()) + " available";
      }
      if (ranks > 1) {
        text +=
            cores.shared() ? ", for all ranks together" : " per rank (mean of " + ranks + " ranks)";
      }
      text += ".";
      if (unseenQueue) {
        text +=
            " Threads had to share cores, so their times include waiting for one. On average, %s wanted one."
                .formatted(NumberText.ratio(cores.wanted()));
      }
    }
    lines.addAll(ReportText.wrap("", text));
  }

  private void total(String title) {
    Totals totals = survey.totals();
    heading(
        "%s: %s, summed over %s"
            .formatted(
                title,
                (totals.isLowerBound() ? "at least " : "")
                    + Findings.amount(survey.metric(), totals.whole()),
                NumberText.count(survey.threads().total(), "thread")));
  }

  private void split() {
    total(time ? "Where the time went" : "Total " + survey.metric().name());
    Totals totals = survey.totals();
    List<Activity> shown =
        Stream.of(Activity.values())
            .filter(each -> survey.value(each) != 0 || !Predicted.is(survey.file()))
            .toList();
    Sheet<Activity> sheet =
        new Sheet<>(shown)
            .left(" ", Activity::label)
            .right(
                " ",
                each ->
                    isUnmeasured(each)
                        ? "not measured"
                        : Findings.amount(survey.metric(), survey.value(each)))
            .right(
                " ",
                each ->
                    isUnmeasured(each) ? "" : NumberText.percent(totals.share(survey.value(each))))
            .left(" ", each -> bar(totals.share(survey.value(each))));
    sheet.text().lines().stream().skip(1).forEach(this::indent);
  }

  private boolean isUnmeasured(Activity activity) {
    return survey.mayHideWaiting()
        && activity != Activity.COMPUTATION
        && survey.value(activity) == 0;
  }

  private static String bar(double share) {
    return "#".repeat((int) Math.max(0, Math.min(BAR, Math.round(share * BAR))));
  }

  private void work(List<PathGroup> costliest, Totals visits) {
    if (costliest.isEmpty()) {
      return;
    }
    String work =
        survey.mayHideWaiting()
            ? "Costliest regions, without callees"
            : "Costliest work, without callees, MPI and waiting";
    heading(
        ReportMetrics.areDifferences(survey.file())
            ? "Largest changes, without callees" + (time ? ", MPI and waiting" : "")
            : time ? work : "Largest regions");
    Totals totals = survey.totals();
    Sheet<PathGroup> sheet =
        new Sheet<>(costliest)
            .column(
                "",
                ReportText.heading("own", survey.metric()),
                ReportText.style(survey.metric()),
                region -> region.own(survey.work()))
            .lowerBoundIf(region -> totals.isOwnLowerBound(region.paths()))
            .column("", "%", Sheet.Style.SHARE, region -> totals.share(region.own(survey.work())))
            .column(
                "", "visits", Sheet.Style.COUNT, region -> TreeSheets.countedVisits(region, visits))
            .lowerBoundIf(region -> visits.isOwnLowerBound(region.paths()));
    int room = ReportText.WIDTH - "    ".length() - sheet.text().lines().get(0).length();
    sheet
        .left("region", group -> name(group, room))
        .text()
        .lines()
        .forEach(line -> lines.add("  " + line));
    if (sheet.hasLowerBounds()) {
      indent(ReportText.LOWER_BOUND);
    }
    if (costliest.stream().anyMatch(region -> region.ownInferred(totals) != 0)) {
      indent(ReportText.INFERRED);
    }
    hotPath();
    hotLines();
  }

  private void hotLines() {
    List<String> hot =
        HotLine.in(survey.file()).stream()
            .limit(LINES)
            .filter(
                line -> line.seconds() >= Math.max(HOT_SECONDS, HOT_LINE * survey.work().whole()))
            .map(
                line ->
                    "%s in %s %s s"
                        .formatted(
                            line.place(),
                            line.method().substring(line.method().lastIndexOf('.') + 1),
                            NumberText.ratio(line.seconds())))
            .toList();
    if (time && survey.scope().isWhole() && !hot.isEmpty()) {
      indent(fitted("Hot lines, on the CPU: ", hot));
    }
  }

  /** As many of its last steps as fit one line. */
  private void hotPath() {
    String lead = "  Hot path: ";
    String gap = "... > ";
    List<Branch> steps = survey.hotPath();
    String shown = "";
    for (int i = steps.size() - 1; i >= 0; i--) {
      String step = names.fit(names.withoutPackages(steps.get(i).group().region().name()), 40);
      String longer = shown.isEmpty() ? step : step + " > " + shown;
      if (!shown.isEmpty() && (lead + (i > 0 ? gap : "") + longer).length() > ReportText.WIDTH) {
        shown = gap + shown;
        break;
      }
      shown = longer;
    }
    lines.add(Table.plain(lead + shown));
  }

  private void entities() {
    List<String> attributes =
        Attribute.in(survey.scope().paths()).stream().map(Attribute::name).toList();
    if (!attributes.isEmpty()) {
      indent(fitted("Entities and parameters: --by ", attributes));
    }
  }

  private void events(List<SummaryContent.Event> events) {
    if (!events.isEmpty()) {
      indent(
          fitted(
              "Events: ",
              events.stream()
                  .map(e -> e.metric().name() + " " + Findings.amount(e.metric(), e.value()))
                  .toList()));
    }
  }

  /** As many items as fit one line, and how many more there are. */
  private static String fitted(String lead, List<String> items) {
    String line = "";
    for (int shown = 1; shown <= items.size(); shown++) {
      int left = items.size() - shown;
      String longer =
          lead
              + String.join(", ", items.subList(0, shown))
              + (left > 0 ? " and " + left + " more" : "");
      if (shown > 1 && longer.length() > ReportText.WIDTH - 2) {
        break;
      }
      line = longer;
    }
    return Table.plain(line);
  }

  private String name(PathGroup group, int room) {
    String remark = remark(group);
    return names.fit(group.name(), room - remark.length()) + remark;
  }

  private String remark(PathGroup group) {
    if (SpecialRegions.isAsync(group.region())) {
      return " (tasks, outside any measured region)";
    }
    // The table has no totals with callees.
    String marks =
        group.ownInferred(survey.totals()) == 0
            ? TreeSheets.marked("", group.region())
            : TreeSheets.marks(group, survey.totals());
    boolean artificialRoot =
        group.first().parent().isEmpty() && group.region().role().equals("artificial");
    return artificialRoot ? marks + " (outside any measured region)" : marks;
  }

  private void findings(List<Finding> findings) {
    // The table above already shows the costliest region.
    List<Finding> shown =
        findings.stream().filter(each -> each.kind() != Finding.Kind.COSTLIEST_REGION).toList();
    if (!shown.isEmpty()) {
      heading("Findings");
      shown.forEach(
          each -> lines.addAll(ReportText.wrap("  - ", names.withoutPackages(each.text()))));
    }
    lines.add("");
    lines.add(
        "More: --view tree, flat, callers, hot-path, packages, ranks, imbalance, spread or metrics");
    if (Estimates.areIn(survey.file())) {
      lines.add(
          "From samples: --view lines, states"
              + (CourseText.isIn(survey.file()) ? ", jvm, waits or course" : " or jvm"));
    } else if (CourseText.isIn(survey.file())) {
      lines.add("From instants: --view waits or course");
    }
    if (Traffic.isIn(survey.file())) {
      lines.add("Who talks to whom: --view messages or sizes");
    }
    if (survey.file().locations().stream().anyMatch(ClusterLocation::is)) {
      lines.add("--view clusters lists the clusters of threads.");
    }
  }

  private void heading(String text) {
    lines.add("");
    lines.add(bold.apply(Table.plain(text)));
  }

  /** A line of numbers goes on below, since a cut would change or hide one. */
  private void state(String line) {
    int end =
        line.length() + 2 > ReportText.WIDTH ? line.lastIndexOf(", ", ReportText.WIDTH - 3) : -1;
    if (end < 0) {
      indent(line);
    } else {
      indent(line.substring(0, end + 1));
      state("  " + line.substring(end + 2));
    }
  }

  private void indent(String line) {
    lines.add(ReportText.cut("  " + line, ReportText.WIDTH));
  }
}
