package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.Instance;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.walk.TracedThread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** For each call path, the instance that adds most to a metric. */
final class WorstInstances {
  private static final int MOST_STORED = 100;

  private final String metric;
  private final CallPaths paths;
  private final double[] largest;
  private final double[] sums;
  private final Map<Integer, Instance> instances = new HashMap<>();

  WorstInstances(String metric, CallPaths paths) {
    this.metric = metric;
    this.paths = paths;
    largest = new double[paths.size()];
    sums = new double[paths.size()];
  }

  void offer(int path, double nanos, TracedThread thread, long from, long to) {
    sums[path] += nanos;
    if (nanos > largest[path]) {
      largest[path] = nanos;
      instances.put(path, new Instance(thread.rank(), thread.number(), from, to));
    }
  }

  /** Those of the call paths that have most of the metric. */
  List<Analysed.Worst> stored() {
    return instances.entrySet().stream()
        .sorted(Comparator.comparingDouble(each -> -sums[each.getKey()]))
        .limit(MOST_STORED)
        .map(
            each ->
                new Analysed.Worst(
                    metric, names(each.getKey()), largest[each.getKey()] / 1e9, each.getValue()))
        .toList();
  }

  private List<String> names(int path) {
    List<String> names = new ArrayList<>();
    for (int at = path; at != CallPaths.NO_PARENT; at = paths.parent(at)) {
      names.add(paths.region(at).name());
    }
    Collections.reverse(names);
    return names;
  }
}
