package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the passes of one analysis add up. */
final class Results {
  final CallPaths paths;

  /** For ranks whose logs end before they enter {@code MPI_Finalize}. */
  final int finalizePath;

  final WorstInstances worstDelays;
  final Map<WaitKind, WorstInstances> worstWaits = new EnumMap<>(WaitKind.class);
  final MessageFlow flow = new MessageFlow();
  long flushNanos;
  private final Map<Integer, LocationSums> ofInitialThreads = new HashMap<>();
  private final Map<Integer, LocationSums> ofOtherThreads = new HashMap<>();
  private final List<LocationSums> byThread = new ArrayList<>();

  Results(TraceWalk walk) {
    paths = walk.paths().copy();
    finalizePath = paths.child(CallPaths.ROOT, RegionDef.FINALIZE);
    worstDelays = new WorstInstances(Analysed.DELAY, paths);
    for (TracedThread thread : walk.threads()) {
      LocationSums sums =
          (thread.number() == 0 ? ofInitialThreads : ofOtherThreads)
              .computeIfAbsent(thread.rank(), rank -> new LocationSums(paths.size()));
      sums.threads++;
      byThread.add(sums);
    }
  }

  LocationSums ofThread(int index) {
    return byThread.get(index);
  }

  /** The initial thread's first. Empty for a rank without a log. */
  List<LocationSums> ofRank(int rank) {
    List<LocationSums> sums = new ArrayList<>();
    for (Map<Integer, LocationSums> each : List.of(ofInitialThreads, ofOtherThreads)) {
      if (each.containsKey(rank)) {
        sums.add(each.get(rank));
      }
    }
    return sums;
  }

  void waited(ThreadCourse waiter, WaitKind kind, int path, long from, long nanos) {
    if (nanos > 0) {
      waiter.sums.waiting.add(kind, path, (double) nanos);
      WorstInstances worst = worstWaits.get(kind);
      if (worst == null) {
        worst = new WorstInstances(kind.waiting().name(), paths);
        worstWaits.put(kind, worst);
      }
      worst.offer(path, (double) nanos, waiter.thread, from, from + nanos);
    }
  }
}
