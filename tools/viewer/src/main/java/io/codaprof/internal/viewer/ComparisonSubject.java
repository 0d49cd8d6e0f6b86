package io.codaprof.internal.viewer;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.diff.Comparison;
import io.codaprof.internal.diff.LocationMatch;
import io.codaprof.internal.diff.MatchedPath;
import io.codaprof.internal.diff.TreeMatch;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.findings.Findings;
import io.codaprof.internal.viewer.FileJson.ComparisonInfo;
import io.codaprof.internal.viewer.FileJson.FindingInfo;
import io.codaprof.internal.viewer.FileJson.MetricInfo;
import io.codaprof.internal.viewer.FileJson.PathInfo;
import io.codaprof.internal.viewer.FileJson.RegionInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the subject for a comparison, on the union of both call trees. */
final class ComparisonSubject {
  private static final String TIME = "time";
  private static final String VISITS = "visits";

  private final CubeFile a;
  private final CubeFile b;
  private final TreeMatch match;
  private final LocationMatch columns;

  /** Null unless a file is sampled, since it takes a pass over both. */
  private final @Nullable Comparison sampled;

  private final List<MetricInfo> metrics = new ArrayList<>();
  private final Map<Integer, MetricValues> values = new TreeMap<>();

  ComparisonSubject(CubeFile a, CubeFile b) throws IOException {
    sampled = Comparison.isSampled(a, b) ? new Comparison(a, b, false, Progress.NONE) : null;
    this.a = a;
    this.b = b;
    match = new TreeMatch(a.roots(), b.roots());
    columns = LocationMatch.finest(a, b);
  }

  Subject read() throws IOException {
    MetricTree inA = new MetricTree(a);
    MetricTree inB = new MetricTree(b);
    Difference time = add(TIME, "Time", inA, inB);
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
    for (MatchedPath node : match.paths()) {
      paths.add(
          new PathInfo(
              node.parent().map(MatchedPath::index).orElse(FileJson.NO_PARENT),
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
            columns.basis());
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
            indices(match.roots()),
            machine.nodes(),
            machine.processes(),
            machine.locations(),
            findings(time),
            Map.of(),
            names);
    return new Subject(model, values);
  }

  private Difference add(String name, String label, MetricTree inA, MetricTree inB)
      throws CubeFileException {
    Metric metric = PathSums.summable(b, name);
    Function<MatchedPath, List<CallPath>> ofA = MatchedPath::a;
    Function<MatchedPath, List<CallPath>> ofB = MatchedPath::b;
    if (sampled != null && name.equals(TIME)) {
      ofA = byIndex(sampled.timedInA());
      ofB = byIndex(sampled.timedInB());
    }
    Difference difference =
        new Difference(
            matched(a, inA.stored(PathSums.summable(a, name)), ofA),
            matched(b, inB.stored(metric), ofB));
    add(metric, name + "_diff", label + " difference", "B less A", difference);
    add(metric, name + "_a", label + " in A", metric.description(), difference.a());
    add(metric, name + "_b", label + " in B", metric.description(), difference.b());
    return difference;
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

  private static Function<MatchedPath, List<CallPath>> byIndex(List<List<CallPath>> paths) {
    return node -> paths.get(node.index());
  }

  private MetricValues matched(
      CubeFile file, MetricValues own, Function<MatchedPath, List<CallPath>> side) {
    return new MatchedValues(file, own, match, side, columns);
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
    if (Partial.is(a) || Partial.is(b)) {
      shared.put(Attributes.PARTIAL, "true");
    }
    return shared;
  }

  private List<FindingInfo> findings(Difference time) throws IOException {
    Metric metric = PathSums.summable(b, TIME);
    String shown = metrics.get(0).name();
    double before = Arrays.stream(time.a().totals()).sum();
    double after = Arrays.stream(time.b().totals()).sum();
    List<FindingInfo> found = new ArrayList<>();
    String change =
        before > 0 && after != before
            ? ": "
                + NumberText.percent(Math.abs(after - before) / before)
                + (after > before ? " more" : " less")
            : "";
    found.add(
        new FindingInfo(
            "Over all threads, B takes %s and A %s%s."
                .formatted(Findings.amount(metric, after), Findings.amount(metric, before), change),
            null,
            null,
            null));
    double[] growth = sampled == null ? time.totals() : sampled.growth();
    for (int sign : new int[] {1, -1}) {
      match.paths().stream()
          .filter(node -> sign * growth[node.index()] > 0)
          .max(Comparator.comparingDouble(node -> sign * growth[node.index()]))
          .ifPresent(
              node ->
                  found.add(
                      new FindingInfo(
                          "%s %s most: by %s on one call path."
                              .formatted(
                                  node.representative().region().name(),
                                  sign > 0 ? "grew" : "shrank",
                                  Findings.amount(metric, sign * growth[node.index()])),
                          shown,
                          node.index(),
                          null)));
    }
    return found;
  }

  private static List<Integer> indices(List<MatchedPath> nodes) {
    return nodes.stream().map(MatchedPath::index).toList();
  }
}
