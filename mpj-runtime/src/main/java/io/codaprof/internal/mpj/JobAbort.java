package io.codaprof.internal.mpj;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.Pause;
import io.codaprof.internal.finalization.ExperimentDirectory;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Ends a job that Coda cannot measure as it was asked to. */
public final class JobAbort {
  private static final int STATUS = 2;
  private static final long POLL_NANOS = 2_000_000;

  /** How long the program's shutdown hooks get. */
  private static final Duration HOOKS = Duration.ofSeconds(5);

  private static final AtomicBoolean EXITING = JvmShared.share("aborting", new AtomicBoolean());

  private JobAbort() {}

  /** Ends the job now, unless a launcher would then wait for ever. */
  public static void endJobUnlessAwaited(String message) {
    if (!Launch.byDaemon()) {
      endJob(message, null);
    }
  }

  /**
   * Checks, without creating it, that the experiment directory can be written. Under MPJ's daemon
   * the job has several JVMs, and one that ended alone would leave the others waiting.
   */
  static void checkDirectory(Settings settings) {
    if (Launch.byCoda() || (Launch.byDaemon() && Ranks.hasAgent())) {
      return;
    }
    String message = ExperimentDirectory.obstacle(settings.get(Setting.EXPERIMENT_DIRECTORY));
    if (message == null) {
      return;
    }
    if (!Launch.byDaemon()) {
      endJob(message, null);
    } else if (JvmShared.isFirst("directory")) {
      Log.warn(message + " If rank 0 cannot either, this run ends with snapshots to recover.");
    }
  }

  /** Ends a job whose ranks all come here, after a while in which they pass the word on. */
  static void endJobTogether(@Nullable String message, Duration grace) {
    if (message != null) {
      Log.error(message);
    }
    sleep(grace);
    exit();
  }

  private static void sleep(Duration time) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < time.toNanos()) {
      Thread.interrupted();
      Pause.atMost(POLL_NANOS);
    }
  }

  /**
   * The caller may hold a lock or be initializing a class that one of the program's hooks needs, or
   * be such a hook. Then {@code System.exit} never ends, so the JVM is halted after a while.
   */
  private static void exit() {
    if (!EXITING.getAndSet(true)) {
      new OwnThread(
              "coda-halt",
              () -> {
                sleep(HOOKS);
                Runtime.getRuntime().halt(STATUS);
              })
          .start();
    }
    System.exit(STATUS);
  }

  static void endJob(String message, @Nullable Binding mpj) {
    if (EXITING.get() && !Launch.runsMain(Thread.currentThread())) {
      // Probably one of the program's hooks, which the exit is waiting for.
      return;
    }
    Log.error(message);
    if (mpj == null || !Launch.byDaemon()) {
      exit();
      return;
    }
    // The launcher is satisfied once every JVM has reported its ports, which Init does.
    // Not on the ticker, since asking MPJ and exiting can both block.
    new OwnThread(
            "coda-abort",
            () -> {
              while (mpj.state() == Binding.State.NOT_STARTED) {
                Pause.atMost(POLL_NANOS);
              }
              exit();
            })
        .start();
  }
}
