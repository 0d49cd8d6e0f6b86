package io.codaprof.internal.report.render;

import static io.codaprof.internal.output.Sheet.Style.COUNT;
import static io.codaprof.internal.output.Sheet.Style.SHARE;
import static io.codaprof.internal.output.Sheet.Style.TEXT;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.report.Branch;
import io.codaprof.internal.report.Estimates;
import io.codaprof.internal.report.FlatKeys;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The views that slice the call tree. */
record TreeSheets(Survey survey, Totals visits, Totals samples, int limit) {
  private static final int DEEPEST_INDENT = 30;

  Sheet<Branch> tree() {
    List<Branch> all = Branch.tree(survey.scope(), survey.totals());
    return branches(new Sheet<>("Call tree", costliest(all), all));
  }

  Sheet<Branch> states() throws IOException {
    List<Branch> all = Branch.tree(survey.scope(), survey.totals());
    Sheet<Branch> sheet =
        new Sheet<>("Estimated states of each call path, with its callees", costliest(all), all);
    return placed(EstimateSheets.states(sheet, survey));
  }

  Sheet<Branch> hotPath() {
    List<Branch> path = survey.hotPath();
    return branches(new Sheet<>("Hot path: the calls that lead to the most work", path, path));
  }

  Sheet<PathGroup> flat(List<PathGroup> regions) {
    return region(values(new Sheet<>("Regions", regions, limit), g -> g), g -> g)
        .column("", "region", TEXT, group -> group.name() + marks(group, survey.totals()));
  }

  Sheet<PathGroup> callers() {
    ShortNames names = ShortNames.of(survey.file());
    FlatKeys keys = new FlatKeys(survey.scope());
    Map<Object, Integer> places = new HashMap<>();
    survey.regions().forEach(region -> places.put(keys.of(region.first()), places.size()));
    List<PathGroup> calls =
        new ArrayList<>(
            PathGroup.by(
                survey.scope(),
                survey.totals(),
                p -> List.of(keys.of(p), p.parent().map(keys::of).orElse(-1))));
    calls.sort(Comparator.comparingInt(call -> places.getOrDefault(keys.of(call.first()), 0)));
    return region(values(new Sheet<>("Regions by caller", calls, limit), g -> g), g -> g)
        .column("caller", "", TEXT, call -> caller(call.first()))
        .column(
            "",
            "region < caller",
            TEXT,
            call -> withCaller(call.first(), call.name() + marks(call, survey.totals()), names));
  }

  Sheet<PathGroup> packages() {
    List<PathGroup> packages =
        PathGroup.by(survey.scope(), survey.totals(), path -> PathGroup.packageOf(path.region()));
    Sheet<PathGroup> sheet =
        values(new Sheet<>("Packages", packages, limit), g -> g, TreeSheets::calls)
            .field("package", group -> PathGroup.packageOf(group.region()))
            .left(
                "package",
                group ->
                    // The activity "waiting" also has the pauses within work.
                    PathGroup.packageOf(group.region()).replace("(waiting)", "(calls that wait)")
                        + inferredMark(group, survey.totals()));
    return certainty(sheet, g -> g);
  }

  /** Without the call paths whose visits are samples. */
  private static PathGroup calls(PathGroup group) {
    List<CallPath> called =
        group.paths().stream().filter(path -> SpecialRegions.isCalled(path.region())).toList();
    return new PathGroup(called, called);
  }

  static String caller(CallPath path) {
    return path.parent().map(parent -> parent.region().name()).orElse("");
  }

  static String withCaller(CallPath path, String label, ShortNames names) {
    return path.parent().isEmpty() ? label : label + " < " + names.withoutPackages(caller(path));
  }

  static String marked(String name, CodeRegion region) {
    return name + measuredMarks(region) + (InferredRegions.is(region) ? " (inferred)" : "");
  }

  static String marks(PathGroup group) {
    String inferred =
        group.isInferred() ? " (inferred)" : group.hasInferred() ? " (partly inferred)" : "";
    return (measuredMarks(group.region()) + inferred).replace(") (", ", ");
  }

  /** With the part of the own value that is inferred. */
  static String marks(PathGroup group, Totals totals) {
    return (measuredMarks(group.region()) + inferredMark(group, totals)).replace(") (", ", ");
  }

  private static String inferredMark(PathGroup group, Totals totals) {
    if (group.isInferred()) {
      return " (inferred)";
    }
    double share = group.ownInferred(totals) / group.own(totals);
    if (share > 0) {
      return " (" + NumberText.percent(share) + " inferred)";
    }
    return group.hasInferred() ? " (total partly inferred)" : "";
  }

  /** An inferred region was entered, but nobody counted how often. */
  static double countedVisits(PathGroup group, Totals visits) {
    return group.isInferred() ? Double.NaN : group.own(visits);
  }

  private static String measuredMarks(CodeRegion region) {
    return (RegionMarks.isThrottled(region) ? " (throttled)" : "")
        + (RegionMarks.isCounted(region) ? " (counted)" : "")
        + (RegionMarks.isSampled(region) ? " (sampled)" : "")
        + (SpecialRegions.isSample(region) ? " (visits are samples)" : "");
  }

  /** The largest branches, in the tree's order. A caller weighs at least as much as its callees. */
  private List<Branch> costliest(List<Branch> all) {
    double[] weights = new double[all.size()];
    double[] ofCallees = new double[all.size() + 1];
    for (int i = all.size() - 1; i >= 0; i--) {
      int depth = all.get(i).depth();
      weights[i] = Math.abs(all.get(i).group().own(survey.totals())) + ofCallees[depth + 1];
      ofCallees[depth + 1] = 0;
      ofCallees[depth] += weights[i];
    }
    return IntStream.range(0, all.size())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -weights[i]))
        .limit(limit)
        .sorted()
        .map(all::get)
        .toList();
  }

  private Sheet<Branch> branches(Sheet<Branch> sheet) {
    return placed(values(sheet, Branch::group));
  }

  private Sheet<Branch> placed(Sheet<Branch> sheet) {
    return region(sheet, Branch::group)
        .column("parameters", "", TEXT, b -> PathLabel.parameters(b.group().first()))
        .column("depth", "", COUNT, Branch::depth)
        .column("call_paths", "", TEXT, b -> b.group().paths().stream().map(CallPath::id).toList())
        .column("", "call path", TEXT, TreeSheets::indented);
  }

  private static String indented(Branch branch) {
    int depth = branch.depth();
    return "  ".repeat(Math.min(depth, DEEPEST_INDENT))
        + (depth > DEEPEST_INDENT ? "[" + depth + "] " : "")
        + marked(Branch.label(branch.group().first()), branch.group().region());
  }

  private <T> Sheet<T> values(Sheet<T> sheet, Function<T, PathGroup> group) {
    return values(sheet, group, UnaryOperator.identity());
  }

  private <T> Sheet<T> values(
      Sheet<T> sheet, Function<T, PathGroup> group, UnaryOperator<PathGroup> visited) {
    Function<T, Double> count = row -> visited.apply(group.apply(row)).own(visits);
    Totals totals = survey.totals();
    Function<T, Double> own = row -> group.apply(row).own(totals);
    Function<T, Double> total = row -> group.apply(row).withCallees(totals);
    Sheet.Style style = ReportText.style(survey.metric());

    return sheet
        .column("inclusive", ReportText.heading("total", survey.metric()), style, total)
        .lowerBoundIf(row -> totals.isLowerBound(group.apply(row).outermost()))
        .column("inclusive_share", "%", SHARE, total.andThen(totals::share))
        .column("exclusive", ReportText.heading("own", survey.metric()), style, own)
        .lowerBoundIf(row -> totals.isOwnLowerBound(group.apply(row).paths()))
        .column("exclusive_share", "%", SHARE, own.andThen(totals::share))
        .column("visits", "", COUNT, count)
        .column(
            "",
            "visits",
            COUNT,
            row -> group.apply(row).isInferred() ? Double.NaN : count.apply(row))
        .lowerBoundIf(row -> visits.isOwnLowerBound(group.apply(row).paths()));
  }

  private <T> Sheet<T> region(Sheet<T> sheet, Function<T, PathGroup> group) {
    Function<T, CodeRegion> region = group.andThen(PathGroup::region);
    return certainty(sheet, group)
        .column("region", "", TEXT, group.andThen(PathGroup::name))
        .column("activity", "", TEXT, region.andThen(r -> ReportText.key(Activity.of(r))))
        .column("throttled", "", TEXT, region.andThen(RegionMarks::isThrottled))
        .column(
            "sampled",
            "",
            TEXT,
            region.andThen(each -> RegionMarks.isSampled(each) || RegionMarks.isCounted(each)));
  }

  /** The fields that tell counts and measurements from estimates. */
  private <T> Sheet<T> certainty(Sheet<T> sheet, Function<T, PathGroup> group) {
    sheet.lastField(
        "visits_exact", group.andThen(g -> !visits.isOwnLowerBound(g.paths()) && !g.isInferred()));
    if (Estimates.areIn(survey.file())) {
      sheet
          .lastField("inferred", group.andThen(PathGroup::hasInferred))
          .lastField("inferred_exclusive", group.andThen(g -> g.ownInferred(survey.totals())))
          .lastField("samples", group.andThen(g -> g.own(samples)));
    }
    return sheet;
  }
}
