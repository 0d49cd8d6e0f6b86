package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.LogIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns the times of one rank into those of the common clock, in the same order. */
final class RankClock {
  /**
   * A shift fades by 1/128 of the time that passes, so intervals stay within 1% of their length.
   */
  private static final int FADING_BITS = 7;

  private final long[] times;
  private final long[] offsets;
  private final double[] slopes;
  private final long origin;
  private long shift;
  private long shiftedAt;

  /** The common time {@code origin} becomes 0. */
  RankClock(List<LogIndex.ClockReading> readings, long origin) {
    this.origin = origin;
    TreeMap<Long, Long> sorted = new TreeMap<>(readings.isEmpty() ? Map.of(0L, 0L) : Map.of());
    readings.forEach(each -> sorted.put(each.time(), each.offset()));
    times = sorted.keySet().stream().mapToLong(Long::longValue).toArray();
    offsets = sorted.values().stream().mapToLong(Long::longValue).toArray();
    slopes = new double[times.length];
    for (int i = 0; i + 1 < times.length; i++) {
      slopes[i] = Math.max(-1, (double) (offsets[i + 1] - offsets[i]) / (times[i + 1] - times[i]));
    }
  }

  /** Without the shift. The offset is linear between two readings, and constant outside all. */
  long interpolated(long local) {
    if (local <= times[0]) {
      return local + offsets[0] - origin;
    }
    int from = local < times[times.length - 1] ? readingBefore(local) : times.length - 1;
    return local + offsets[from] + (long) (slopes[from] * (local - times[from])) - origin;
  }

  long corrected(long local) {
    long time = interpolated(local);
    return shift == 0
        ? time
        : time + Math.max(0, shift - (Math.max(0, time - shiftedAt) >> FADING_BITS));
  }

  /** Moves this time forward to the given one, and those after it along with it. */
  void shift(long local, long to) {
    shiftedAt = interpolated(local);
    shift = to - shiftedAt;
  }

  private int readingBefore(long local) {
    int found = times.length == 2 ? 0 : Arrays.binarySearch(times, local);
    return found >= 0 ? found : -found - 2;
  }
}
