package io.codaprof.internal.report.render;

import static io.codaprof.internal.output.Sheet.Style.COUNT;
import static io.codaprof.internal.output.Sheet.Style.RATIO;
import static io.codaprof.internal.output.Sheet.Style.REAL;
import static io.codaprof.internal.output.Sheet.Style.SHARE;
import static io.codaprof.internal.output.Sheet.Style.TEXT;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Instance;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ProcessRole;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.Branch;
import io.codaprof.internal.report.ClusterLocation;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.Imbalance;
import io.codaprof.internal.report.KeptRanks;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RankLoad;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Spread;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Threads;
import io.codaprof.internal.report.findings.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** The views that compare ranks and threads, and those that describe the file as a whole. */
final class SystemSheets {
  private record Judged(Imbalance it, Imbalance.Visits visits) {}

  private SystemSheets() {}

  static Sheet<Activity> activities(Survey survey) {
    List<Activity> all = List.of(Activity.values());
    Metric metric = survey.metric();
    Sheet<Activity> sheet =
        new Sheet<>("Activities", all, all)
            .column(
                "exclusive",
                ReportText.heading("own", metric),
                ReportText.style(metric),
                survey::value)
            .column("share", "%", SHARE, each -> survey.totals().share(survey.value(each)))
            .column("activity", "", TEXT, ReportText::key);
    if (Estimates.areIn(survey.file())) {
      sheet.column("inferred_exclusive", "inferred", ReportText.style(metric), survey::inferred);
    }
    return sheet.left("activity", Activity::label);
  }

  static Sheet<RankLoad> ranks(Survey survey, int limit) {
    boolean selected = KeptRanks.isIn(survey.file());
    String title =
        "Ranks over the whole run, in seconds" + (selected ? "; a sum shows its mean rank" : "");
    Sheet<RankLoad> sheet =
        new Sheet<>(title, selected ? notableFirst(survey.ranks()) : survey.ranks(), limit)
            .column(
                "rank",
                selected ? "" : "rank",
                COUNT,
                rank -> rank.processes() > 1 ? Double.NaN : rank.group().rank())
            .column("", selected ? "rank" : "", COUNT, rank -> Processes.label(rank.group()))
            .column("threads", "threads", COUNT, rank -> (double) rank.threads() / rank.processes())
            .column("wall", "wall", REAL, RankLoad::wall)
            .column("busy_cores", "busy cores", RATIO, RankLoad::busyCores)
            .column("available_cores", "available", COUNT, RankLoad::availableCores);
    for (Activity activity : Activity.values()) {
      sheet.column(ReportText.key(activity), activity.label(), REAL, rank -> rank.time(activity));
    }
    sheet.column("node", "node", TEXT, rank -> rank.group().node().name());
    return selected ? roles(sheet, KeptRanks.meanRankTime(survey)) : sheet;
  }

  /** The outliers, then the sums, so that a limit does not cut them off. */
  private static List<RankLoad> notableFirst(List<RankLoad> ranks) {
    Optional<ProcessRole> outlier = Optional.of(ProcessRole.OUTLIER);
    return ranks.stream()
        .sorted(
            Comparator.comparing((RankLoad rank) -> !Processes.role(rank.group()).equals(outlier))
                .thenComparingInt(rank -> -rank.processes()))
        .toList();
  }

  private static Sheet<RankLoad> roles(Sheet<RankLoad> sheet, double meanTime) {
    return sheet
        .column("processes", "", COUNT, RankLoad::processes)
        .column(
            "role",
            "role",
            TEXT,
            rank -> Processes.role(rank.group()).map(ProcessRole::keyword).orElse(""))
        .column(
            "cluster",
            "cluster",
            COUNT,
            rank -> RegionMarks.number(rank.group().attributes(), Attributes.CLUSTER))
        .column("distance", "", REAL, rank -> KeptRanks.distance(rank.group()))
        .column(
            "distance_share",
            "distance",
            SHARE,
            rank -> KeptRanks.distance(rank.group()) / meanTime);
  }

  static Sheet<ClusterLocation> clusters(Metric metric, List<ClusterLocation> clusters, int limit) {
    String title =
        clusters.isEmpty()
            ? "No clusters of threads; the strategies cluster and callpath make them"
            : "Clusters of threads, by the "
                + (ReportMetrics.isTime(metric) ? "work" : "value")
                + " of their mean thread";
    return new Sheet<>(title, clusters, limit)
        .column("mean", ReportText.heading("mean", metric), REAL, ClusterLocation::mean)
        .column("spread", "spread", SHARE, row -> ClusterLocation.spread(row.location()))
        .column("threads", "threads", COUNT, row -> row.location().threads())
        .column("rank", "rank", COUNT, row -> row.location().group().rank())
        .column(
            "path_group",
            "group",
            COUNT,
            row -> RegionMarks.number(row.location().attributes(), Attributes.PATH_GROUP))
        .column("location", "", COUNT, row -> row.location().id())
        .column("members", "", TEXT, row -> ClusterLocation.members(row.location()))
        .column("", "members", TEXT, row -> ClusterLocation.someMembers(row.location()));
  }

  static Sheet<?> imbalance(Survey survey, int limit) throws IOException {
    List<Imbalance> all = survey.imbalances();
    List<Judged> shown = new ArrayList<>();
    for (Imbalance each : all.subList(0, Math.min(limit, all.size()))) {
      shown.add(new Judged(each, each.visits(survey)));
    }
    Metric metric = survey.metric();
    Sheet<Judged> sheet =
        new Sheet<>("Imbalance of own values: the worst rank and thread of a call path", shown, all)
            .column("across", "", TEXT, row -> ReportText.key(row.it.across()))
            .column(
                "worst",
                ReportText.heading("worst", metric),
                ReportText.style(metric),
                r -> r.it.worst())
            .column("mean", "mean", REAL, row -> row.it.mean())
            .column("peers", "", COUNT, row -> row.it.peers())
            .column("", "of", TEXT, row -> row.it.peers() + " " + ReportText.key(row.it.across()))
            .column("visits", "visits", COUNT, row -> row.visits.culprit())
            .column("mean_visits", "mean", RATIO, row -> row.visits.mean())
            .column("cause", "", TEXT, row -> ReportText.key(row.visits.cause()))
            .column("", "cause", TEXT, row -> ReportText.key(row.visits.cause()).replace('_', ' '))
            .column(
                "culprit",
                survey.mayHideWaiting() ? "longest" : "culprit",
                TEXT,
                row -> row.it.culprit())
            .column("rank", "", COUNT, row -> row.it.rankNumber())
            .column("locations", "", TEXT, row -> ids(row.it.locations()));
    return callPath(
        survey.file(),
        sheet,
        row -> new PathGroup(row.it.paths(), row.it.paths()),
        row -> row.it.label());
  }

  static Sheet<Spread> spread(CubeFile file, Metric metric, List<Spread> spreads, int limit) {
    boolean ofThreads = PathSums.isSummable(metric) || metric.kind() == Metric.Kind.TUPLE;
    String unit = ofThreads ? "threads" : "locations";
    Threads threads = new Threads(file);
    boolean inCells = PathSums.isSummable(metric) && ReportMetrics.tuples(file, metric).isEmpty();
    long leftOut = inCells ? threads.uncounted().stream().mapToLong(Location::threads).sum() : 0;
    long all = ofThreads ? threads.total() - leftOut : file.locations().size();
    // Another producer's tuples may count something else, such as events.
    boolean counted = metric.kind() != Metric.Kind.TUPLE || metric.name().endsWith("_stats");
    List<Spread> sorted = new ArrayList<>(spreads);
    // Lower bounds differ by when counting stopped.
    Predicate<CallPath> isLowerBound = ReportMetrics.lowerBounds(file, metric);
    sorted.removeIf(each -> isLowerBound.test(each.path()));
    sorted.sort(Comparator.comparingDouble(each -> -Math.abs(each.tuple().sum())));
    String title = "Spread of own values" + (counted ? " over the " + unit + " that have one" : "");
    Sheet<Spread> sheet =
        new Sheet<>(title + (leftOut > 0 ? ", on kept ranks only" : ""), sorted, limit)
            .column("mean", ReportText.heading("mean", metric), REAL, row -> row.tuple().mean())
            .column("deviation", "deviation", REAL, row -> row.tuple().deviation())
            .column("minimum", "minimum", REAL, row -> row.tuple().minimum())
            .column("maximum", "maximum", REAL, row -> row.tuple().maximum())
            .column("count", counted ? "" : "values", COUNT, row -> row.tuple().count())
            .column("", counted ? unit : "", COUNT, row -> row.tuple().count() + " of " + all);
    return callPath(
        file,
        sheet,
        row -> new PathGroup(List.of(row.path()), List.of(row.path())),
        row -> Branch.label(row.path()));
  }

  static Sheet<Metric> metrics(CubeFile file) {
    return new Sheet<>("Metrics", file.metrics(), file.metrics())
        .column("name", "name", TEXT, Metric::name)
        .column("unit", "unit", TEXT, Metric::unit)
        .column("kind", "kind", TEXT, metric -> ReportText.key(metric.kind()))
        .column("display_name", "", TEXT, Metric::displayName)
        .column("problem", "", TEXT, metric -> metric.problem().orElse(""))
        .column(
            "",
            "remark",
            TEXT,
            metric ->
                metric
                    .problem()
                    .orElse(
                        ReportMetrics.title(metric)
                            + (Estimates.isEstimate(file, metric) ? " (estimate)" : "")))
        .field("estimate", metric -> Estimates.isEstimate(file, metric));
  }

  static Sheet<Finding> findings(List<Finding> findings) {
    return new Sheet<>("Findings", findings, findings)
        .column("kind", "", TEXT, finding -> ReportText.key(finding.kind()))
        .column("text", "", TEXT, Finding::text)
        .column("call_path", "", COUNT, f -> f.path().map(p -> (double) p.id()).orElse(Double.NaN))
        .column("locations", "", TEXT, finding -> ids(finding.locations()))
        .field("seconds", Finding::seconds)
        .field("saving", finding -> Double.isNaN(finding.seconds()) ? Double.NaN : finding.gain())
        .field("worst_rank", finding -> ofWorst(finding, Instance::rank))
        .field("worst_thread", finding -> ofWorst(finding, Instance::thread))
        .field("worst_from", finding -> ofWorst(finding, worst -> worst.from() / 1e9))
        .field("worst_to", finding -> ofWorst(finding, worst -> worst.to() / 1e9));
  }

  private static double ofWorst(Finding finding, ToDoubleFunction<Instance> part) {
    return finding.worst().map(part::applyAsDouble).orElse(Double.NaN);
  }

  private static List<Integer> ids(List<Location> locations) {
    return locations.stream().map(Location::id).toList();
  }

  private static <T> Sheet<T> callPath(
      CubeFile file, Sheet<T> sheet, Function<T, PathGroup> group, Function<T, String> label) {
    Function<T, CallPath> path = group.andThen(PathGroup::first);
    ShortNames names = ShortNames.of(file);
    if (Estimates.areIn(file)) {
      sheet.lastField("inferred", group.andThen(PathGroup::hasInferred));
    }
    return sheet
        .column("call_path", "", COUNT, path.andThen(CallPath::id))
        .column("region", "", TEXT, path.andThen(each -> each.region().name()))
        .column("caller", "", TEXT, path.andThen(TreeSheets::caller))
        .column(
            "",
            "region < caller",
            TEXT,
            row ->
                TreeSheets.withCaller(
                    path.apply(row), label.apply(row) + TreeSheets.marks(group.apply(row)), names));
  }
}
