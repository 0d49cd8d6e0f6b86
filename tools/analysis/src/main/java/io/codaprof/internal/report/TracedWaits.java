package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.reader.CubeOpener;
import io.codaprof.internal.reader.RowAccess;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What {@code coda analyze} found, by the call paths of the file that is reported. That is the
 * analysis itself, or the profile of the same run.
 */
public final class TracedWaits implements Closeable {
  private final CubeFile reported;
  private final Scope scope;
  private final @Nullable CubeFile analysis;
  private final @Nullable String advice;

  /** For each call path of the analysis, the reported one, or else its nearest caller. */
  private final Map<CallPath, CallPath> counterparts = new HashMap<>();

  private @Nullable List<Analysed.Worst> worst;

  private TracedWaits(
      CubeFile reported, Scope scope, @Nullable CubeFile analysis, @Nullable String advice) {
    this.reported = reported;
    this.scope = scope;
    this.analysis = analysis;
    this.advice = advice;
    if (analysis != null) {
      matchPaths(analysis);
    }
  }

  public static TracedWaits open(CubeFile file, Scope scope) throws IOException {
    if (Analysed.is(file)) {
      return new TracedWaits(file, scope, file, null);
    }
    Path folder = Analysed.traceFolder(file).orElse(null);
    if (folder == null) {
      return new TracedWaits(file, scope, null, null);
    }
    if (PausedRanks.notice(file).isPresent()) {
      String advice = "The trace also covers the pauses. For all its waiting, run: coda analyze ";
      return new TracedWaits(file, scope, null, advice + folder);
    }
    Path stored = folder.resolve(Analysed.FILE);
    long logBytes = Analysed.logBytes(folder);
    String advice =
        Analysed.isPossible(folder) && new Threads(file).rankCount() > 1
            ? "The run was traced. For the exact causes of its waiting, run: coda analyze " + folder
            : null;
    if (!Files.exists(stored)) {
      return new TracedWaits(file, scope, null, advice);
    }
    CubeFile analysis;
    try {
      analysis = new CubeOpener().open(stored);
    } catch (IOException unreadable) {
      return new TracedWaits(file, scope, null, advice);
    }
    // Users may delete the logs, and keep their analysis.
    if (Analysed.is(analysis)
        && Objects.equals(runOf(analysis), runOf(file))
        && (logBytes == 0 || Analysed.isOf(analysis, logBytes))) {
      if (!Partial.is(analysis) || Partial.is(file)) {
        return new TracedWaits(file, scope, analysis, null);
      }
      advice = "The trace covers only a part of the run. For that part, run: coda report " + stored;
    }
    analysis.close();
    return new TracedWaits(file, scope, null, advice);
  }

  /** Whether there is an analysis. Without one, all values are 0. */
  public boolean exist() {
    return analysis != null;
  }

  /** What to do with a trace whose analysis is missing or of no use here. */
  public Optional<String> advice() {
    return Optional.ofNullable(advice);
  }

  public Optional<String> attribute(String key) {
    return Optional.ofNullable(analysis).map(file -> file.attributes().get(key));
  }

  /** The sum of these metrics. */
  public Totals of(List<MetricDef> metrics) throws IOException {
    double[] own = new double[reported.callPaths().size()];
    for (Metric metric : stored(metrics)) {
      RowAccess.sweep(
          Objects.requireNonNull(analysis),
          metric,
          Progress.NONE,
          (path, row) -> own[counterpart(path).id()] += counts(path) ? Totals.sum(row) : 0);
    }
    return new Totals(scope, own, false);
  }

  /** The sum of these metrics in these call paths, for each rank. */
  public SortedMap<Integer, Double> byRank(List<MetricDef> metrics, List<CallPath> paths)
      throws IOException {
    SortedMap<Integer, Double> sums = new TreeMap<>();
    if (analysis != null) {
      List<CallPath> sources = sourcesOf(analysis, paths);
      for (Metric metric : stored(metrics)) {
        double[] row = Imbalance.rowOf(analysis, metric, sources);
        for (Location location : analysis.locations()) {
          sums.merge(location.group().rank(), row[location.id()], Double::sum);
        }
      }
    }
    return sums;
  }

  public Optional<Analysed.Worst> worst(String metric, List<CallPath> paths) {
    if (analysis == null) {
      return Optional.empty();
    }
    Set<List<String>> names = new HashSet<>();
    sourcesOf(analysis, paths).forEach(path -> names.add(names(path)));
    if (worst == null) {
      worst = Analysed.worst(analysis);
    }
    return worst.stream()
        .filter(each -> metric.equals(each.metric()) && names.contains(each.path()))
        .max(Comparator.comparingDouble(Analysed.Worst::seconds));
  }

  /** The regions' names from the root on, which do not tell parameters apart. */
  public static List<String> names(CallPath path) {
    List<String> names = new ArrayList<>();
    for (CallPath at = path; at != null; at = at.parent().orElse(null)) {
      names.add(at.region().name());
    }
    Collections.reverse(names);
    return names;
  }

  /** Whether it holds the time in which Coda instruments classes, which only a trace has. */
  public static boolean isOwnWork(CallPath path) {
    return path.region().role().equals(RegionDef.ROLE_ARTIFICIAL)
        && path.region().name().equals(RegionDef.OWN_WORK.name());
  }

  @Override
  public void close() throws IOException {
    if (analysis != null && !Analysed.is(reported)) {
      analysis.close();
    }
  }

  private void matchPaths(CubeFile source) {
    if (Analysed.is(reported)) {
      source.callPaths().forEach(path -> counterparts.put(path, path));
      return;
    }
    source.roots().forEach(root -> counterparts.put(root, reported.roots().get(0)));
    for (CallPath path : Trees.preOrder(source.roots())) {
      CallPath caller = counterpart(path);
      Map<String, CallPath> callees = new HashMap<>();
      for (CallPath callee : caller.children()) {
        if (!InferredRegions.is(callee.region())) {
          callees.putIfAbsent(PathLabel.of(callee), callee);
        }
      }
      for (CallPath callee : path.children()) {
        counterparts.put(callee, callees.getOrDefault(PathLabel.of(callee), caller));
      }
    }
  }

  private boolean counts(CallPath path) {
    return Analysed.is(reported) || !isOwnWork(path);
  }

  private CallPath counterpart(CallPath path) {
    return Objects.requireNonNull(counterparts.get(path));
  }

  private List<CallPath> sourcesOf(CubeFile source, List<CallPath> paths) {
    Set<CallPath> wanted = new HashSet<>(paths);
    return source.callPaths().stream()
        .filter(path -> counts(path) && wanted.contains(counterpart(path)))
        .toList();
  }

  private List<Metric> stored(List<MetricDef> metrics) {
    CubeFile file = analysis;
    return file == null
        ? List.of()
        : metrics.stream().flatMap(each -> ReportMetrics.sum(file, each.name()).stream()).toList();
  }

  private static @Nullable String runOf(CubeFile file) {
    return file.attributes().get(Attributes.RUN_ID);
  }
}
