package io.codaprof.internal.profile;

import java.util.List;

/** The service through which the recorder finds the strategies. */
public interface Strategies {
  /**
   * An empty accumulator.
   *
   * @param paths the call paths of the process, which may grow between two additions
   */
  Accumulator create(Aggregation aggregation, List<MetricDef> metrics, CallPaths paths);
}
