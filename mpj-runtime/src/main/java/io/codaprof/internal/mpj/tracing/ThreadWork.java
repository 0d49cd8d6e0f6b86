package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.DontInline;

/**
 * The CPU work of one thread, without Coda's own. The CPU clock is dear, so between two readings
 * the thread is taken to run. If it has lost its core, the step is long and so ends with a reading.
 * Only the thread itself may use it, but for {@link #totalByNow}.
 */
final class ThreadWork {
  /** No more than this of a thread's time off the CPU is ever taken for work. */
  static final long PERIOD_NANOS = 20_000;

  /** A thread cannot block and run again in less. */
  static final long SHORTEST_WAIT_NANOS = 2_000;

  private final CpuClock clock;
  private final long boundaryNanos;
  private long total;

  /** The wall time up to which the total holds. */
  private long until;

  private long readAt;
  private long reading;

  /** The time since the reading, all of which was taken to be on the CPU. */
  private long assumed;

  ThreadWork(CpuClock clock) {
    this.clock = clock;
    boundaryNanos = clock.boundaryNanos;
    read();
  }

  /** Whether the JVM has told the CPU time at every reading. Once it has not, the work stands. */
  boolean isReadable() {
    return reading >= 0;
  }

  /** Whether the thread may have blocked since the last boundary. */
  boolean hasRoomForWait(long now) {
    return now - until >= SHORTEST_WAIT_NANOS;
  }

  /** The total at a boundary, where the caller may ask for a reading. */
  long at(long now, boolean exactly) {
    long step = now - until;
    if (step <= 0 || reading < 0) {
      return total;
    }
    if (exactly || now - readAt >= PERIOD_NANOS) {
      step = Math.min(step, read());
    } else {
      assumed += step;
      until = now;
    }
    total += Math.max(0, step - boundaryNanos);
    return total;
  }

  /** The time since the last boundary was Coda's own. Returns the total. */
  long skipTo(long now) {
    if (hasRoomForWait(now) && reading >= 0) {
      read();
    } else if (now - until > 0) {
      assumed += now - until;
      until = now;
    }
    return total;
  }

  /** The total with what the thread has used since its last boundary, if it is still alive. */
  long totalByNow(long threadId) {
    return total + (reading < 0 ? 0 : Math.max(0, clock.of(threadId) - reading - assumed));
  }

  /** Returns the CPU time since the last boundary. */
  @DontInline
  private long read() {
    long cpu = clock.now();
    long wall = clock.wall();
    long used = cpu - reading - assumed - clock.readingNanos;
    reading = cpu;
    assumed = 0;
    readAt = wall;
    until = wall;
    return used;
  }
}
