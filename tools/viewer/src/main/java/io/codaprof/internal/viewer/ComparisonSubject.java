package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.diff.Comparison;
import io.codaprof.internal.diff.DiffSummary;
import io.codaprof.internal.diff.DiffSummary.Change;
import io.codaprof.internal.diff.LocationMatch;
import io.codaprof.internal.diff.MatchedPath;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.viewer.FileJson.ComparisonInfo;
import io.codaprof.internal.viewer.FileJson.FindingInfo;
import io.codaprof.internal.viewer.FileJson.MetricInfo;
import io.codaprof.internal.viewer.FileJson.PathInfo;
import io.codaprof.internal.viewer.FileJson.RegionInfo;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Shows what {@code coda diff} compares, on the union of both call trees. */
final class ComparisonSubject {
  private static final String TIME = Comparison.TIME;
  private static final String VISITS = Comparison.VISITS;
  private static final int MOST_CHANGES = 5;

  private final CubeFile a;
  private final CubeFile b;
  private final Comparison comparison;
  private final LocationMatch columns;
  private final List<List<CallPath>> timedInA;
  private final List<List<CallPath>> timedInB;

  /** The nodes that the trees show, by their id there. */
  private final List<MatchedPath> shown = new ArrayList<>();

  private final Map<MatchedPath, Integer> ids = new HashMap<>();
  private final List<MetricInfo> metrics = new ArrayList<>();
  private final Map<Integer, MetricValues> values = new TreeMap<>();

  ComparisonSubject(CubeFile a, CubeFile b) throws IOException {
    this.a = a;
    this.b = b;
    comparison = new Comparison(a, b, false, Progress.NONE);
    columns = LocationMatch.finest(a, b);
    timedInA = comparison.timedInA();
    timedInB = comparison.timedInB();
  }

  Subject read() throws IOException {
    chooseNodes();
    MetricTree inA = new MetricTree(a);
    MetricTree inB = new MetricTree(b);
    add(TIME, "Time", inA, inB);
    if (ReportMetrics.visits(a).isPresent() && ReportMetrics.visits(b).isPresent()) {
      add(VISITS, "Visits", inA, inB);
    }
    for (MetricDef delay : List.of(Predicted.CRITICAL_PATH, Predicted.WAIT_TIME)) {
      if (PathSums.hasSummable(a, delay.name()) && PathSums.hasSummable(b, delay.name())) {
        add(delay.name(), delay.displayName(), inA, inB);
      }
    }
    Map<RegionInfo, Integer> regions = new LinkedHashMap<>();
    List<PathInfo> paths = new ArrayList<>();
    for (MatchedPath node : shown) {
      paths.add(
          new PathInfo(
              node.parent().map(ids::get).orElse(FileJson.NO_PARENT),
              indices(node.children()),
              regions.computeIfAbsent(region(node), unused -> regions.size()),
              FileJson.parameters(node.representative()),
              node.isInBoth() ? null : node.a().isEmpty() ? "b" : "a"));
    }
    boolean sameName = Subject.title(a).equals(Subject.title(b));
    ComparisonInfo names =
        new ComparisonInfo(
            sameName ? a.path().toString() : Subject.title(a),
            sameName ? b.path().toString() : Subject.title(b),
            columns.basis(),
            !columns.sums().isEmpty());
    SystemJson machine =
        columns.sums().isEmpty() ? SystemJson.of(b) : SystemJson.ofSums(columns.sums());
    FileJson model =
        new FileJson(
            FileJson.VERSION,
            names.a() + " → " + names.b(),
            sharedAttributes(),
            metrics.get(0).name(),
            metrics,
            List.copyOf(regions.keySet()),
            paths,
            indices(comparison.match().roots()),
            machine.nodes(),
            machine.processes(),
            machine.locations(),
            findings(),
            new HashMap<>(),
            names);
    return new Subject(model, values, List.of(a, b));
  }

  /** Leaves out what a prediction lacks, and inferred methods whose time counts for a caller. */
  private void chooseNodes() {
    List<MatchedPath> all = comparison.match().paths();
    BitSet needed = new BitSet();
    for (int i = all.size() - 1; i >= 0; i--) {
      MatchedPath node = all.get(i);
      boolean hasTime = !timedInA.get(i).isEmpty() || !timedInB.get(i).isEmpty();
      if (comparison.isComparable(node) && (needed.get(i) || hasTime || !node.isOnlyInferred())) {
        needed.set(i);
        node.parent().ifPresent(caller -> needed.set(caller.index()));
      }
    }
    needed.stream().mapToObj(all::get).forEach(shown::add);
    shown.forEach(node -> ids.put(node, ids.size()));
  }

  private void add(String name, String label, MetricTree inA, MetricTree inB)
      throws CubeFileException {
    Metric metric = PathSums.summable(b, name);
    Difference difference =
        new Difference(
            matched(a, inA, name, MatchedPath::a, timedInA),
            matched(b, inB, name, MatchedPath::b, timedInB));
    add(metric, name + "_diff", label + " difference", "B less A", difference);
    add(metric, name + "_a", label + " in A", metric.description(), difference.a());
    add(metric, name + "_b", label + " in B", metric.description(), difference.b());
  }

  private void add(
      Metric like, String name, String label, String description, MetricValues numbers) {
    String kind = like.kind() == Metric.Kind.INTEGER_SUM ? "integer" : "real";
    values.put(metrics.size(), numbers);
    metrics.add(
        new MetricInfo(
            name,
            label,
            like.unit(),
            description,
            kind,
            FileJson.NO_PARENT,
            true,
            numbers instanceof Difference,
            null,
            null));
  }

  private MetricValues matched(
      CubeFile file,
      MetricTree stored,
      String name,
      Function<MatchedPath, List<CallPath>> side,
      List<List<CallPath>> timed)
      throws CubeFileException {
    List<List<CallPath>> counted =
        shown.stream()
            .map(node -> name.equals(TIME) ? timed.get(node.index()) : withHidden(node, side))
            .toList();
    return new MatchedValues(file, stored.stored(PathSums.summable(file, name)), counted, columns);
  }

  /** One file's call paths of the node, and of the inferred methods that count for it. */
  private List<CallPath> withHidden(MatchedPath top, Function<MatchedPath, List<CallPath>> side) {
    List<CallPath> paths = new ArrayList<>();
    Deque<MatchedPath> pending = new ArrayDeque<>(List.of(top));
    while (!pending.isEmpty()) {
      MatchedPath node = pending.pop();
      paths.addAll(side.apply(node));
      node.children().stream()
          .filter(callee -> !ids.containsKey(callee) && comparison.isComparable(callee))
          .forEach(pending::push);
    }
    return paths;
  }

  private static RegionInfo region(MatchedPath node) {
    RegionInfo region = RegionInfo.of(node.representative().region());

    return new RegionInfo(
        region.name(), region.activity(), region.file(), region.line(), node.regionAttributes());
  }

  private Map<String, String> sharedAttributes() {
    Map<String, String> shared = new LinkedHashMap<>(b.attributes());
    shared.entrySet().retainAll(a.attributes().entrySet());
    Predicted.machines(a, b).ifPresent(names -> shared.put(Predicted.MACHINE, names));
    return shared;
  }

  private List<FindingInfo> findings() {
    DiffSummary summary = new DiffSummary(comparison);
    ShortNames names = ShortNames.of(b);
    List<FindingInfo> found = new ArrayList<>();
    summary
        .sentences()
        .forEach(text -> found.add(FindingInfo.ofComparison(text, null, null, null, null)));
    summary.changes().stream()
        .filter(Change::isInTime)
        .limit(MOST_CHANGES)
        .map(change -> describe(change, names))
        .forEach(found::add);
    return found;
  }

  private FindingInfo describe(Change change, ShortNames names) {
    String about = change.isEstimate() ? "~" : "";
    String name = PathLabel.of(change.path().representative());
    String figures =
        "%s of its own in A, %s in B (%s)"
            .formatted(
                about + NumberText.seconds(change.before()),
                about + NumberText.seconds(change.after()),
                change.relative());
    return FindingInfo.ofComparison(
        name + ": " + figures,
        names.withoutPackages(name),
        figures,
        TIME + "_diff",
        ids.get(change.path()));
  }

  private List<Integer> indices(List<MatchedPath> nodes) {
    return nodes.stream().filter(ids::containsKey).map(ids::get).toList();
  }
}
