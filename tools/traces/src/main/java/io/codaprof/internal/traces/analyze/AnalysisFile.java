package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.Outcome;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.report.UncountedRegions;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.LogEnd;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The results of an analysis as a CUBE file. */
final class AnalysisFile {
  private static final Set<String> INHERITED =
      Set.of(Attributes.COMMAND_LINE, Attributes.JVM, Attributes.DEVICE, Attributes.START_TIME);

  private interface Cell {
    double of(LocationSums sums, int path);
  }

  private final TraceWalk walk;
  private final Results results;
  private final int[] ranks;
  private final Map<MetricDef, Cell> metrics = new LinkedHashMap<>();

  AnalysisFile(TraceWalk walk, Results results) {
    this.walk = walk;
    this.results = results;
    ranks = IntStream.range(0, walk.ranks()).filter(it -> !results.ofRank(it).isEmpty()).toArray();
    metrics.put(MetricDef.VISITS, (sums, path) -> (double) sums.visits[path]);
    metrics.put(MetricDef.TIME, (sums, path) -> (double) sums.time[path]);
    for (WaitKind kind : WaitKind.values()) {
      metrics.put(kind.waiting(), (sums, path) -> sums.waiting.of(kind, path));
    }
    double[] uneven = unevenShares();
    metrics.put(Predicted.CRITICAL_PATH, (sums, path) -> sums.critical[path]);
    metrics.put(Analysed.CRITICAL_IMBALANCE, (sums, path) -> sums.critical[path] * uneven[path]);
    for (WaitKind kind : WaitKind.values()) {
      metrics.put(kind.shortTermCost(), (sums, path) -> sums.shortTermCosts.of(kind, path));
      metrics.put(kind.longTermCost(), (sums, path) -> sums.longTermCosts.of(kind, path));
    }
    metrics.put(Analysed.COSTS_OF_WORK, (sums, path) -> Math.max(0, sums.costsOfWork[path]));
  }

  void write(Path target, Trace trace, long logBytes) throws IOException {
    if (ranks.length == 0) {
      throw new TraceException("the logs hold no events: the job ended before it wrote any.");
    }
    Header header = trace.header();
    CallPaths paths = new UncountedRegions(trace.folder(), header.runId()).markedIn(results.paths);
    List<RankProfile> processes = new ArrayList<>();
    for (int rank : ranks) {
      List<ProfileLocation> locations = new ArrayList<>();
      results.ofRank(rank).forEach(sums -> locations.add(location(sums, locations.isEmpty())));
      processes.add(
          new RankProfile(
              rank,
              placeOf(rank),
              new ProcessProfile(List.copyOf(metrics.keySet()), paths, locations, Map.of())));
    }
    Outcome outcome =
        Finalization.write(
            processes,
            new ProfileTarget(target, Aggregation.NONE, false, attributes(header, logBytes)));
    if (outcome.failure().isPresent()) {
      throw new IOException(outcome.failure().get());
    }
  }

  private List<Level> placeOf(int rank) {
    String node =
        Objects.requireNonNull(walk.header(rank)).attributes().getOrDefault(Header.NODE, "node");
    return List.of(new Level("machine", "machine"), new Level("node", node));
  }

  private Map<String, String> attributes(Header header, long logBytes) {
    Map<String, String> attributes = new TreeMap<>(header.attributes());
    attributes.keySet().retainAll(INHERITED);
    attributes.put(Attributes.RUN_ID, header.runId());
    attributes.put(Attributes.AGENT, "true");
    attributes.put(Analysed.MARK, Analysed.VERSION);
    attributes.put(Analysed.LOG_BYTES, Long.toString(logBytes));
    List<Analysed.Worst> worst = new ArrayList<>(results.worstDelays.stored());
    results.worstWaits.values().forEach(each -> worst.addAll(each.stored()));
    attributes.put(Analysed.WORST, Analysed.encode(worst));
    results.flow.pipeline(walk.ranks()).ifPresent(way -> attributes.put(Analysed.PIPELINE, way));
    if (IntStream.range(0, walk.ranks()).anyMatch(rank -> walk.end(rank) != LogEnd.FINALIZED)) {
      attributes.put(Attributes.PARTIAL, "true");
      attributes.put(Analysed.LACKS, String.join(" ", walk.warnings()));
    }
    int[] missing =
        IntStream.range(0, walk.ranks()).filter(it -> Arrays.binarySearch(ranks, it) < 0).toArray();
    if (missing.length > 0) {
      attributes.put(Attributes.MISSING_RANKS, RankList.ranges(missing));
    }
    return attributes;
  }

  /** For each call path, the part of its critical time that is beyond the mean rank's. */
  private double[] unevenShares() {
    double[] critical = new double[results.paths.size()];
    double[] mean = new double[critical.length];
    for (int rank : ranks) {
      for (LocationSums sums : results.ofRank(rank)) {
        for (int path = 0; path < critical.length; path++) {
          critical[path] += sums.critical[path];
          mean[path] += (sums.time[path] - sums.waiting.of(path)) / ranks.length / sums.threads;
        }
      }
    }
    return IntStream.range(0, critical.length)
        .mapToDouble(path -> critical[path] > mean[path] ? 1 - mean[path] / critical[path] : 0)
        .toArray();
  }

  private ProfileLocation location(LocationSums sums, boolean initial) {
    BitSet visited = new BitSet();
    visited.set(CallPaths.ROOT);
    for (int path = results.paths.size() - 1; path != CallPaths.ROOT; path--) {
      if (visited.get(path) || sums.visits[path] > 0 || sums.time[path] > 0) {
        visited.set(path);
        visited.set(results.paths.parent(path));
      }
    }
    int[] paths = visited.stream().toArray();
    List<Column> columns = new ArrayList<>();
    metrics.forEach(
        (metric, cell) -> {
          long[] words = new long[paths.length];
          for (int i = 0; i < paths.length; i++) {
            double value = cell.of(sums, paths[i]);
            words[i] =
                metric.kind() == MetricDef.Kind.LONG_SUM
                    ? (long) value
                    : Double.doubleToRawLongBits(value / 1e9);
          }
          columns.add(new Column(metric.kind(), words));
        });
    return new ProfileLocation(
        initial ? "main" : "other threads",
        initial ? ProfileLocation.Kind.INITIAL : ProfileLocation.Kind.OTHER,
        sums.threads,
        Map.of(),
        new LocationValues(paths, columns));
  }
}
