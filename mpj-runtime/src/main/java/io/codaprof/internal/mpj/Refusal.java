package io.codaprof.internal.mpj;

import io.codaprof.internal.Log;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Ends a job that Coda cannot measure as it was asked to. */
public final class Refusal {
  private static final int STATUS = 2;
  private static final long POLL_NANOS = 2_000_000;

  private Refusal() {}

  /** Ends the job now, unless a launcher would then wait for ever. */
  public static void endJobUnlessAwaited(String message) {
    if (!Launch.byDaemon()) {
      endJob(message, null);
    }
  }

  static void endJob(String message, @Nullable Mpj mpj) {
    Log.error(message);
    if (mpj == null || !Launch.byDaemon()) {
      System.exit(STATUS);
      return;
    }
    // The launcher is satisfied once every JVM has reported its ports, which Init does.
    Thread watcher =
        new Thread(
            () -> {
              while (mpj.state() == Mpj.State.NOT_STARTED) {
                LockSupport.parkNanos(POLL_NANOS);
              }
              System.exit(STATUS);
            },
            "coda-refusal");
    watcher.setDaemon(true);
    watcher.start();
  }
}
