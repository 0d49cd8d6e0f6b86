package io.codaprof.internal;

/**
 * Waiting on a thread of the program. Parking would use up a permit that is meant for the program.
 */
public final class Pause {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private Pause() {}

  /** Sleeps for whole milliseconds, or else yields. An interrupt ends it, and stays pending. */
  @SuppressWarnings("ThreadPriorityCheck") // JDK 17 cannot sleep for less than a millisecond.
  public static void atMost(long nanos) {
    if (nanos < NANOS_PER_MILLI) {
      Thread.yield();
      return;
    }
    try {
      Thread.sleep(nanos / NANOS_PER_MILLI);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
