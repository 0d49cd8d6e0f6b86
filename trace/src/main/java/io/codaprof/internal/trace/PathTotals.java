package io.codaprof.internal.trace;

import java.util.function.Consumer;

/** CPU time and visits by call path, in the order in which the paths first came. */
final class PathTotals {
  private final long[] nanos;
  private final long[] visits;
  private final int[] order;
  private int count;

  PathTotals(int paths) {
    nanos = new long[paths];
    visits = new long[paths];
    order = new int[paths];
  }

  /** Takes no negative amounts, and stops at the largest long. */
  void add(int path, long moreNanos, long moreVisits) {
    if (moreNanos > 0 || moreVisits > 0) {
      if (nanos[path] == 0 && visits[path] == 0) {
        order[count++] = path;
      }
      nanos[path] += Math.min(Math.max(0, moreNanos), Long.MAX_VALUE - nanos[path]);
      visits[path] += moreVisits;
    }
  }

  void drain(Consumer<TraceEvent.Work> sink) {
    for (int i = 0; i < count; i++) {
      int path = order[i];
      sink.accept(new TraceEvent.Work(path, nanos[path], visits[path]));
      nanos[path] = 0;
      visits[path] = 0;
    }
    count = 0;
  }
}
