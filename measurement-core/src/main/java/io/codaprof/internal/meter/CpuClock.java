package io.codaprof.internal.meter;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;

/** The CPU time of threads in nanoseconds, or a negative number where the JVM does not tell it. */
final class CpuClock {
  private static final int TRIALS = 1001;

  private CpuClock() {}

  static long now() {
    try {
      return Threads.BEAN.getCurrentThreadCpuTime();
    } catch (RuntimeException | LinkageError unsupported) {
      return -1;
    }
  }

  static long of(long threadId) {
    try {
      return Threads.BEAN.getThreadCpuTime(threadId);
    } catch (RuntimeException | LinkageError unsupported) {
      return -1;
    }
  }

  /** What the clock reads of one region boundary add to the time between two readings. */
  static long boundaryCost() {
    long[] costs = new long[TRIALS];
    long last = now();
    for (int i = 0; i < TRIALS; i++) {
      long unused = System.nanoTime() + System.nanoTime();
      long next = now();
      costs[i] = next - last;
      last = next;
    }
    Arrays.sort(costs);
    return costs[TRIALS / 2];
  }

  private static final class Threads {
    static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();
  }
}
