package io.codaprof.internal;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;

/**
 * The one thread of a JVM that does Coda's periodic work. Its tasks must never block or call the
 * application: what may take long goes to an {@link OwnThread}.
 */
public final class Ticker implements Runnable {
  private static final long ENDED = -1;

  /**
   * Each takes the present time, and returns how long it can wait. Other copies of Coda add theirs.
   */
  private static final List<LongUnaryOperator> TASKS =
      JvmShared.share("ticker tasks", new CopyOnWriteArrayList<LongUnaryOperator>());

  private static final Thread THREAD = thread();

  /** Work that the ticker repeats. */
  public abstract static class Task implements LongUnaryOperator {
    private final long periodNanos;
    private long due;

    protected Task(long periodNanos) {
      this.periodNanos = periodNanos;
    }

    /** Returns whether to go on. If it throws, it is tried again after a period. */
    protected abstract boolean tick(long now);

    /** The first tick comes after one period. */
    public final void start() {
      due = System.nanoTime() + periodNanos;
      TASKS.add(this);
      LockSupport.unpark(THREAD);
    }

    @Override
    public final long applyAsLong(long now) {
      if (due - now <= 0) {
        // On multiples of the period, so that tasks share their wake-ups.
        due = now + periodNanos - Math.floorMod(now, periodNanos);
        try {
          if (!tick(now)) {
            return ENDED;
          }
        } catch (RuntimeException | Error notNow) {
          // The heap may be full for a moment.
        }
      }
      return due - now;
    }
  }

  private Ticker() {}

  private static Thread thread() {
    Thread candidate =
        new Privileged<Thread>() {
          @Override
          public Thread run() {
            Thread made = new OwnThread("coda-ticker", new Ticker());
            made.setContextClassLoader(null);
            return made;
          }
        }.call();
    Thread thread = JvmShared.share("ticker", candidate);
    if (thread == candidate) {
      thread.start();
    }
    return thread;
  }

  @Override
  public void run() {
    while (true) {
      long now = System.nanoTime();
      long wait = Long.MAX_VALUE / 2;
      // By index, since an iterator could fail on a full heap. Only this thread removes.
      for (int i = TASKS.size() - 1; i >= 0; i--) {
        long left = TASKS.get(i).applyAsLong(now);
        if (left != ENDED) {
          wait = Math.min(wait, left);
        } else {
          remove(i);
        }
      }
      LockSupport.parkNanos(wait - (System.nanoTime() - now));
      // An application that interrupts every thread must not make this one spin.
      Thread.interrupted();
    }
  }

  private static void remove(int task) {
    try {
      TASKS.remove(task);
    } catch (OutOfMemoryError e) {
      // The task says again that it has ended.
    }
  }
}
