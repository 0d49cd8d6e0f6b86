package io.codaprof.internal.bench;

import io.codaprof.internal.aggregation.BuiltInStrategies;
import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Made-up threads of three jobs. A quarter of a thread's call paths belong to its job alone. */
final class ThreadedProcess {
  private static final int JOBS = 3;
  private static final int CALLEES = 8;
  private static final List<MetricDef> METRICS =
      List.of(MetricDef.VISITS, MetricDef.TIME, MetricDef.MIN_TIME, MetricDef.MAX_TIME);

  private final CallPaths tree = new CallPaths();
  private final List<ThreadProfile> threads = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private long visits;

  ThreadedProcess(int threadCount, int pathsPerThread) {
    List<int[]> jobs = new ArrayList<>();
    for (int job = 0; job < JOBS; job++) {
      int[] paths = new int[pathsPerThread];
      for (int i = 1; i < pathsPerThread; i++) {
        String name = (i < pathsPerThread * 3 / 4 ? "shared" : "job" + job) + ".step" + i % 200;
        RegionDef region = RegionDef.of(RegionDef.PARADIGM_USER, name, RegionDef.ROLE_FUNCTION);
        paths[i] = tree.child(paths[(i - 1) / CALLEES], region);
      }
      jobs.add(IntStream.of(paths).sorted().toArray());
    }
    for (int i = 0; i < threadCount; i++) {
      LocationValues values = values(jobs.get(i % JOBS).clone());
      threads.add(
          new ThreadProfile("worker-" + i, i == 0, i, -1, 0, ThreadProfile.STILL_RUNNING, values));
    }
  }

  ProcessProfile fold(Aggregation aggregation) {
    Accumulator strategy = new BuiltInStrategies().create(aggregation, METRICS, tree);
    threads.forEach(strategy::add);
    return new ProcessProfile(strategy.metrics(), tree, strategy.locations(), Map.of());
  }

  /** Throws unless the result has the strategy's locations, and every thread and visit. */
  void check(Aggregation aggregation, ProcessProfile result) {
    int locations =
        switch (aggregation) {
          case NONE -> threads.size();
          case SUM, SET -> 1;
          case KEY -> 4;
          case CALLPATH -> JOBS;
          // Random times make every thread a kind of its own.
          case CLUSTER -> Math.min(threads.size(), JOBS * Clustering.DEFAULT.maxClusters());
        };
    long foundThreads = 0;
    long foundVisits = 0;
    for (ProfileLocation location : result.locations()) {
      foundThreads += location.threads();
      Column column = location.values().column(0);
      foundVisits += IntStream.range(0, column.size()).mapToLong(column::getLong).sum();
    }
    if (result.locations().size() != locations
        || foundThreads != threads.size()
        || foundVisits != visits) {
      throw new IllegalStateException(aggregation.keyword() + " gave a wrong result");
    }
  }

  private LocationValues values(int[] paths) {
    List<Column> columns = METRICS.stream().map(m -> new Column(m.kind(), paths.length)).toList();
    for (int cell = 0; cell < paths.length; cell++) {
      long calls = random.nextLong(2, 1_000);
      double each = random.nextDouble(1e-6, 1e-3);
      visits += calls;
      columns.get(0).setLong(cell, calls);
      columns.get(1).setDouble(cell, each * (double) calls);
      columns.get(2).setDouble(cell, each * 0.5);
      columns.get(3).setDouble(cell, each * 1.5);
    }
    return new LocationValues(paths, columns);
  }
}
