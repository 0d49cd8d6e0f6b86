package io.codaprof.internal.profile;

import java.util.List;

/** The service through which the recorder finds the strategies. */
public interface Strategies {
  /**
   * An empty accumulator.
   *
   * @param paths the call paths of the process, which may grow between two additions
   * @param clustering matters only to {@link Aggregation#CLUSTER}
   */
  Accumulator create(
      Aggregation aggregation, List<MetricDef> metrics, CallPaths paths, Clustering clustering);

  /** An empty accumulator with the default settings. */
  default Accumulator create(Aggregation aggregation, List<MetricDef> metrics, CallPaths paths) {
    return create(aggregation, metrics, paths, Clustering.DEFAULT);
  }
}
