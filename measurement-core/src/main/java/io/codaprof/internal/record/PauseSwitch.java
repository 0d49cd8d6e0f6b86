package io.codaprof.internal.record;

import java.util.function.LongPredicate;

/** Whether the program has paused the recording of one rank, and when it has. Thread-safe. */
public final class PauseSwitch implements LongPredicate {
  /** Samples and instants ask about the recent past only. A power of two. */
  private static final int REMEMBERED = 4096;

  /** What holds from one switch to the next, with the length of all pauses before. */
  record State(boolean paused, long since, long earlierNanos) {
    long pausedNanos(long now) {
      return earlierNanos + (paused ? Math.max(0, now - since) : 0);
    }
  }

  static final State NEVER_PAUSED = new State(false, 0, 0);

  volatile State state = NEVER_PAUSED;

  /** A ring of the times of the switches. Those with even numbers begin a pause. */
  private long[] times = {};

  private volatile long switches;

  public boolean isPaused() {
    return state.paused;
  }

  public boolean wasEverPaused() {
    return switches != 0;
  }

  /** The length of all pauses so far. */
  long pausedNanos() {
    return state.pausedNanos(System.nanoTime());
  }

  synchronized void set(boolean paused) {
    if (paused != state.paused) {
      times = switches == 0 ? new long[REMEMBERED] : times;
      long now = System.nanoTime();
      state = new State(paused, now, state.pausedNanos(now));
      times[(int) (switches % REMEMBERED)] = now;
      switches = switches + 1;
    }
  }

  /** Whether that time lies in a pause, or too many switches back to tell. */
  @Override
  public boolean test(long time) {
    return wasEverPaused() && search(time);
  }

  private synchronized boolean search(long time) {
    for (long i = switches - 1; i >= Math.max(0, switches - REMEMBERED); i--) {
      if (time - times[(int) (i % REMEMBERED)] >= 0) {
        return i % 2 == 0;
      }
    }
    return switches > REMEMBERED;
  }
}
