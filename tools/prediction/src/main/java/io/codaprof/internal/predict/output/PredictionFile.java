package io.codaprof.internal.predict.output;

import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.Outcome;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.predict.replay.RankTotals;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.report.UncountedRegions;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * A prediction as a CUBE file.
 *
 * @param machine its name
 * @param description what the replay assumed of it
 */
public record PredictionFile(
    Prediction prediction,
    Reliability reliability,
    Trace trace,
    String machine,
    String description) {
  private static final List<MetricDef> METRICS =
      List.of(
          MetricDef.VISITS,
          new MetricDef("time", "Time", "sec", "Predicted time", MetricDef.Kind.DOUBLE_SUM),
          MetricDef.BYTES_SENT,
          MetricDef.BYTES_RECEIVED,
          Predicted.CRITICAL_PATH,
          Predicted.WAIT_TIME);

  /** The trace's attributes that are kept. With its device, reports would blame that machine. */
  private static final Set<String> INHERITED = Set.of(Attributes.COMMAND_LINE, Attributes.JVM);

  /** Creates a file that does not exist yet. */
  public void write(Path target) throws IOException {
    List<RankProfile> processes = new ArrayList<>();
    UncountedRegions uncounted = new UncountedRegions(trace.folder(), trace.header().runId());
    for (Prediction.Rank rank : prediction.ranks()) {
      int node = prediction.network().nodeOf(processes.size());
      List<Level> place = List.of(new Level("machine", machine), new Level("node", "node" + node));
      processes.add(new RankProfile(processes.size(), place, profileOf(rank, uncounted)));
    }
    Outcome outcome =
        Finalization.write(
            processes, new ProfileTarget(target, Aggregation.NONE, false, attributes()));
    if (outcome.failure().isPresent()) {
      throw new IOException(outcome.failure().get());
    }
  }

  private Map<String, String> attributes() {
    Map<String, String> attributes = new TreeMap<>(trace.header().attributes());
    attributes.keySet().retainAll(INHERITED);
    attributes.put(Predicted.MACHINE, machine);
    attributes.put(Predicted.DESCRIPTION, description);
    attributes.put(Predicted.TRACE, trace.folder().toString());
    attributes.put(Predicted.RUN_ID, trace.header().runId());
    attributes.putAll(reliability.attributes());
    return attributes;
  }

  private static ProcessProfile profileOf(Prediction.Rank rank, UncountedRegions uncounted) {
    CallPaths logged = rank.paths();
    CallPaths tree = new CallPaths(logged.region(CallPaths.ROOT));
    int[] inTree = new int[logged.size()];
    int[] onMain = visited(logged, rank.ledger());
    int[] onOthers = visited(logged, rank.otherThreads());
    for (int path = 1; path < logged.size(); path++) {
      if (Arrays.binarySearch(onMain, path) >= 0
          || Arrays.binarySearch(onOthers, path) >= 0
          || !rank.pathsLeftOut().get(path)) {
        int region = tree.define(logged.region(path));
        inTree[path] = tree.child(inTree[logged.parent(path)], region, logged.parameters(path));
      }
    }
    List<ProfileLocation> threads = new ArrayList<>();
    // Regions that were open at MPI.Init began before the log.
    LocationValues main = valuesOf(onMain, inTree, rank.ledger(), 1);
    threads.add(new ProfileLocation("main", ProfileLocation.Kind.INITIAL, 1, Map.of(), main));
    if (!rank.otherThreads().isEmpty()) {
      LocationValues others = valuesOf(onOthers, inTree, rank.otherThreads(), 0);
      threads.add(
          new ProfileLocation("other threads", ProfileLocation.Kind.THREAD, 1, Map.of(), others));
    }
    return new ProcessProfile(METRICS, uncounted.markedIn(tree), threads, Map.of());
  }

  private static LocationValues valuesOf(
      int[] paths, int[] inTree, RankTotals totals, int leastVisits) {
    List<RankTotals.Entry> entries = Arrays.stream(paths).mapToObj(totals::of).toList();
    return new LocationValues(
        Arrays.stream(paths).map(path -> inTree[path]).toArray(),
        List.of(
            counts(entries, entry -> Math.max(leastVisits, entry.visits)),
            seconds(entries, entry -> entry.time),
            counts(entries, entry -> entry.bytesSent),
            counts(entries, entry -> entry.bytesReceived),
            seconds(entries, entry -> entry.critical),
            seconds(entries, entry -> entry.waiting)));
  }

  private static int[] visited(CallPaths tree, RankTotals totals) {
    BitSet visited = new BitSet();
    visited.set(CallPaths.ROOT);
    for (int path = tree.size() - 1; path != CallPaths.ROOT; path--) {
      RankTotals.Entry entry = totals.of(path);
      if (visited.get(path) || entry.visits > 0 || entry.time > 0) {
        visited.set(path);
        visited.set(tree.parent(path));
      }
    }
    return visited.stream().toArray();
  }

  private static Column counts(
      List<RankTotals.Entry> entries, ToLongFunction<RankTotals.Entry> value) {
    return new Column(MetricDef.Kind.LONG_SUM, entries.stream().mapToLong(value).toArray());
  }

  private static Column seconds(
      List<RankTotals.Entry> entries, ToDoubleFunction<RankTotals.Entry> value) {
    return new Column(
        MetricDef.Kind.DOUBLE_SUM,
        entries.stream().mapToDouble(value).mapToLong(Double::doubleToRawLongBits).toArray());
  }
}
