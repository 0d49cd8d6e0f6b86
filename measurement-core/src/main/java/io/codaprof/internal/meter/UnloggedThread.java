package io.codaprof.internal.meter;

import io.codaprof.internal.ThreadRef;
import org.jspecify.annotations.Nullable;

/**
 * Charges the CPU time of a thread that is not logged to the rank whose code it entered last. All
 * ranks that the thread serves share this object. Thread-safe.
 */
final class UnloggedThread {
  private final long thread;
  private @Nullable RankMeters rank;
  private long last = -1;
  private boolean logged;

  UnloggedThread(ThreadRef thread) {
    this.thread = thread.id;
  }

  /** The thread itself says that it begins or ends work for this rank. */
  synchronized void serves(RankMeters next) {
    if (!logged) {
      charge(CpuClock.now());
      rank = next;
    }
  }

  /** Charges what it has used since the last look, unless it has ended. */
  synchronized void settle() {
    if (!logged && rank != null) {
      charge(CpuClock.of(thread));
    }
  }

  /** From now on its time is in the log of its own rank. */
  synchronized void becomeLogged() {
    logged = true;
  }

  private void charge(long now) {
    if (now >= 0) {
      if (rank != null && last >= 0) {
        rank.unloggedNanos.addAndGet(Math.max(0, now - last));
      }
      last = now;
    }
  }
}
