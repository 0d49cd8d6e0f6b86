package io.codaprof.internal.profile;

import java.util.List;
import java.util.Map;

/**
 * A strategy at work on one process. Threads come in any order, ended ones while the program runs.
 * Not thread-safe.
 */
public interface Accumulator {
  /**
   * Folds one thread in. Its columns are those of the metrics that the accumulator was made for.
   */
  void add(ThreadProfile thread);

  /** An independent accumulator in the same state, to which a freeze adds the running threads. */
  Accumulator copy();

  /** How many pairs of location and call path it holds. It takes constant time. */
  long cells();

  /** The metrics of the result: those of the input, then those that the strategy adds. */
  List<MetricDef> metrics();

  /** The result so far, which later additions do not change. */
  List<ProfileLocation> locations();

  /** Facts about the process so far that the locations may not tell. */
  default Map<String, String> attributes() {
    return Map.of();
  }
}
