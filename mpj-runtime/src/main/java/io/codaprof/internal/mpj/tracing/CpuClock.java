package io.codaprof.internal.mpj.tracing;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;

/** The CPU time of threads in nanoseconds, or a negative number where the JVM does not tell it. */
class CpuClock {
  private static final int TRIALS = 201;

  /**
   * The interpreter, which calibrates, reads the wall clock slower than compiled code ever does.
   */
  private static final long MOST_BOUNDARY_NANOS = 60;

  /** What one reading of this clock costs. */
  long readingNanos;

  /** What the wall clock's reading adds to the time between two boundaries. */
  long boundaryNanos;

  static CpuClock calibrated() {
    CpuClock clock = new CpuClock();
    long[] readings = new long[TRIALS];
    long[] boundaries = new long[TRIALS];
    for (int i = 0; i < TRIALS; i++) {
      long cpu = clock.now();
      readings[i] = clock.now() - cpu;
      long wall = clock.wall();
      boundaries[i] = clock.wall() - wall;
    }
    Arrays.sort(readings);
    Arrays.sort(boundaries);
    clock.readingNanos = readings[TRIALS / 2];
    clock.boundaryNanos = Math.min(MOST_BOUNDARY_NANOS, boundaries[0]);
    return clock;
  }

  long wall() {
    return System.nanoTime();
  }

  long now() {
    try {
      return Threads.BEAN.getCurrentThreadCpuTime();
    } catch (RuntimeException | LinkageError unsupported) {
      return -1;
    }
  }

  long of(long threadId) {
    try {
      return Threads.BEAN.getThreadCpuTime(threadId);
    } catch (RuntimeException | LinkageError unsupported) {
      return -1;
    }
  }

  private static final class Threads {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
  }
}
