package io.codaprof.internal.report.render;

import static io.codaprof.internal.output.Sheet.Style.COUNT;
import static io.codaprof.internal.output.Sheet.Style.SHARE;
import static io.codaprof.internal.output.Sheet.Style.TEXT;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.report.Branch;
import io.codaprof.internal.report.PathGroup;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.report.Survey;
import io.codaprof.internal.report.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The views that slice the call tree. */
record TreeSheets(Survey survey, Totals visits, int limit) {
  private static final int DEEPEST_INDENT = 30;

  Sheet<Branch> tree() {
    List<Branch> all = Branch.tree(survey.scope(), survey.totals());
    return branches(new Sheet<>("Call tree", costliest(all), all));
  }

  Sheet<Branch> hotPath() {
    List<Branch> path = survey.hotPath();
    return branches(new Sheet<>("Hot path: the calls that lead to the most work", path, path));
  }

  Sheet<PathGroup> flat(List<PathGroup> regions) {
    return region(values(new Sheet<>("Regions", regions, limit), g -> g), PathGroup::region)
        .column("", "region", TEXT, group -> marked(group.region().name(), group.region()));
  }

  Sheet<PathGroup> callers() {
    ShortNames names = ShortNames.of(survey.file());
    Map<Integer, Integer> places = new HashMap<>();
    survey.regions().forEach(region -> places.put(region.region().id(), places.size()));
    List<PathGroup> calls =
        new ArrayList<>(
            PathGroup.by(
                survey.scope(),
                survey.totals(),
                p -> List.of(p.region().id(), p.parent().map(c -> c.region().id()).orElse(-1))));
    calls.sort(Comparator.comparingInt(call -> places.getOrDefault(call.region().id(), 0)));
    return region(values(new Sheet<>("Regions by caller", calls, limit), g -> g), PathGroup::region)
        .column("caller", "", TEXT, call -> caller(call.first()))
        .column(
            "",
            "region < caller",
            TEXT,
            call -> withCaller(call.first(), call.region().name(), names));
  }

  Sheet<PathGroup> packages() {
    List<PathGroup> packages =
        PathGroup.by(survey.scope(), survey.totals(), path -> PathGroup.packageOf(path.region()));
    return values(new Sheet<>("Packages", packages, limit), g -> g)
        .column("package", "package", TEXT, group -> PathGroup.packageOf(group.region()))
        .lastField("visits_exact", group -> !group.hasInexactVisits());
  }

  static String caller(CallPath path) {
    return path.parent().map(parent -> parent.region().name()).orElse("");
  }

  static String withCaller(CallPath path, String label, ShortNames names) {
    String name = marked(label, path.region());
    return path.parent().isEmpty() ? name : name + " < " + names.withoutPackages(caller(path));
  }

  static String marked(String name, CodeRegion region) {
    return name
        + (RegionMarks.isThrottled(region) ? " (throttled)" : "")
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
    return region(values(sheet, Branch::group), branch -> branch.group().region())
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
    Totals totals = survey.totals();
    Function<T, Double> own = row -> group.apply(row).own(totals);
    Function<T, Double> total = row -> group.apply(row).withCallees(totals);
    Sheet.Style style = ReportText.style(survey.metric());

    return sheet
        .column("inclusive", ReportText.heading("total", survey.metric()), style, total)
        .lowerBoundIf(row -> group.apply(row).paths().stream().anyMatch(totals::isLowerBound))
        .column("inclusive_share", "%", SHARE, total.andThen(totals::share))
        .column("exclusive", ReportText.heading("own", survey.metric()), style, own)
        .lowerBoundIf(row -> group.apply(row).paths().stream().anyMatch(totals::isOwnLowerBound))
        .column("exclusive_share", "%", SHARE, own.andThen(totals::share))
        .column("visits", "visits", COUNT, row -> group.apply(row).own(visits))
        .lowerBoundIf(row -> group.apply(row).hasInexactVisits());
  }

  private static <T> Sheet<T> region(Sheet<T> sheet, Function<T, CodeRegion> region) {
    return sheet
        .column("region", "", TEXT, region.andThen(CodeRegion::name))
        .column("activity", "", TEXT, region.andThen(r -> ReportText.key(Activity.of(r))))
        .column("throttled", "", TEXT, region.andThen(RegionMarks::isThrottled))
        .column("sampled", "", TEXT, region.andThen(RegionMarks::isSampled))
        .lastField("visits_exact", region.andThen(r -> !RegionMarks.hasInexactVisits(r)));
  }
}
