package io.codaprof.internal.traces.timeline;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the pixels of some rows show. The viewer's {@code timeline-types.js} has the details. */
public record Picture(List<Row> rows, List<Arrow> arrows, int thinning) {
  /** The rows to draw, each divided into so many bins. */
  public record Query(long from, long to, int bins, List<RowQuery> rows) {}

  /**
   * One row to draw.
   *
   * @param depth a level of the thread's stack, or -1 for whatever is innermost
   * @param wholeRank whether the row stands for its rank, and has the critical path of all threads
   */
  public record RowQuery(int thread, int depth, boolean wholeRank) {}

  public record Row(
      String shares,
      List<Integer> calls,
      @Nullable String pauses,
      @Nullable String flushes,
      @Nullable String critical) {}

  /** A message between two threads. */
  public record Arrow(int sender, long sent, int receiver, long received, long bytes) {}
}
