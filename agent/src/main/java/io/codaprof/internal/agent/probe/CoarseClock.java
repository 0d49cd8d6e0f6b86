package io.codaprof.internal.agent.probe;

import io.codaprof.internal.Ticker;

/** A clock that costs one load to read. It ticks only once somebody needs it. */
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
      startTicking();
    }
  }

  private static synchronized void startTicking() {
    if (started) {
      return;
    }
    now = new Tick(System.nanoTime());
    new Ticker.Task(PERIOD_NANOS) {
      @Override
      protected boolean tick(long nanos) {
        now = new Tick(nanos);
        return true;
      }
    }.start();
    started = true;
  }
}
