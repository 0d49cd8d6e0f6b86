package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.Strategies;
import java.util.List;

/** The strategies that {@code CODA_AGGREGATION} chooses from. */
public final class BuiltInStrategies implements Strategies {
  /** For the service loader, and for callers that depend on this module. */
  public BuiltInStrategies() {}

  @Override
  public Accumulator create(
      Aggregation aggregation, List<MetricDef> metrics, CallPaths paths, Clustering clustering) {
    return new StandoutKeeper(
        strategy(aggregation, metrics, paths, clustering),
        new PeerComparison(List.copyOf(metrics), paths));
  }

  private static Accumulator strategy(
      Aggregation aggregation, List<MetricDef> metrics, CallPaths paths, Clustering clustering) {
    return switch (aggregation) {
      case NONE -> new EveryThread(MetricLayout.unchanged(metrics));
      case SUM -> new ThreadSum(MetricLayout.counting(metrics, paths));
      case SET -> new ThreadSum(MetricLayout.withStatistics(metrics, paths));
      case KEY -> new KeyThreads(MetricLayout.counting(metrics, paths), paths);
      case CALLPATH -> new CallPathClusters(MetricLayout.counting(metrics, paths));
      case CLUSTER -> new TimeClusters(MetricLayout.counting(metrics, paths), paths, clustering);
    };
  }
}
