package io.codaprof.internal.traces.timeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last record of an index, as JSON: the roots of its trees, which are null if empty.
 *
 * @param logs the names, sizes, times and modes of the logs when indexing began
 */
record IndexContents(
    String logs, Outline outline, List<RankTrees> ranks, List<ThreadTrees> threads) {
  /** The critical path is found from its end, so its tracks run backwards from this time. */
  static final long MIRROR = 1L << 60;

  record RankTrees(
      @Nullable IndexNode pauses,
      @Nullable IndexNode critical,
      @Nullable IndexNode sent,
      @Nullable IndexNode received) {}

  record ThreadTrees(
      @Nullable IndexNode calls, @Nullable IndexNode flushes, @Nullable IndexNode critical) {}
}
