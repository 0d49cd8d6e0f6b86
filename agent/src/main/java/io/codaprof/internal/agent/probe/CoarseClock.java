package io.codaprof.internal.agent.probe;

import java.util.concurrent.locks.LockSupport;

/** A clock that costs one load to read. Its thread starts only when somebody needs it. */
final class CoarseClock {
  private static final long PERIOD_NANOS = 5_000_000;

  /** One period. A new object marks each, so that a reading fits where a scope does. */
  record Tick(long nanos) {}

  private static volatile Tick now = new Tick(0);
  private static volatile boolean started;

  private CoarseClock() {}

  static Tick now() {
    return now;
  }

  static void start() {
    if (!started) {
      startThread();
    }
  }

  private static synchronized void startThread() {
    if (started) {
      return;
    }
    now = new Tick(System.nanoTime());
    Thread thread =
        new Thread("coda-clock") {
          @Override
          public void run() {
            while (true) {
              LockSupport.parkNanos(PERIOD_NANOS);
              // The application may interrupt its whole thread group.
              Thread.interrupted();
              now = new Tick(System.nanoTime());
            }
          }
        };
    thread.setDaemon(true);
    thread.start();
    started = true;
  }
}
