package io.codaprof.internal.trace;

import java.util.Arrays;
import java.util.stream.LongStream;

/** When the collector stopped a rank's threads. */
final class LoggedPauses {
  /** A pause is noticed, and so logged, up to this much later. */
  private static final long LAG_NANOS = 2_000_000;

  private final long[] starts;

  /** The length of all pauses before each, and at last of all. */
  private final long[] sums;

  LoggedPauses(LogIndex log) throws TraceException {
    LongStream.Builder times = LongStream.builder();
    LongStream.Builder lengths = LongStream.builder().add(0);
    LogIndex.Lane lane = log.pauses();
    if (lane != null) {
      for (ThreadCursor pause = new ThreadCursor(log, lane); pause.next(); ) {
        times.add(pause.time);
        lengths.add(pause.nanos);
      }
    }
    starts = times.build().toArray();
    sums = lengths.build().toArray();
    Arrays.parallelPrefix(sums, Long::sum);
  }

  /** How much of this time may have been pauses. */
  long within(long from, long to) {
    return before(to + LAG_NANOS) - before(from);
  }

  private long before(long time) {
    int found = Arrays.binarySearch(starts, time);
    int last = found >= 0 ? found : -found - 2;
    return last < 0 ? 0 : Math.min(sums[last + 1], sums[last] + time - starts[last]);
  }
}
