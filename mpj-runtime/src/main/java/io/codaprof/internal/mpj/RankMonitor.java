package io.codaprof.internal.mpj;

import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.snapshot.Snapshot;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A rank's background thread. It prepares finalization, and then flushes the log and saves
 * snapshots as they fall due.
 */
final class RankMonitor implements Runnable {
  private static final long LOOK_NANOS = 500_000_000;

  // Ranks that share these classes also share their compiled code.
  private static final AtomicBoolean WARMED_UP = new AtomicBoolean();
  private static final AtomicBoolean REHEARSED = new AtomicBoolean();

  private final MpjRank rank;
  private final SnapshotSaver rescue;
  private volatile @Nullable Thread initial;
  private @Nullable Thread seenDead;
  private boolean savedWaiting;

  RankMonitor(MpjRank rank, SnapshotSaver rescue) {
    this.rank = rank;
    this.rescue = rescue;
  }

  /** Names the thread that is expected to finalize. */
  void follow(Thread thread) {
    initial = thread;
  }

  @Override
  public void run() {
    long last = System.nanoTime();
    if (!WARMED_UP.getAndSet(true)) {
      Finalization.warmUp();
    }
    Duration interval = rank.measurement().settings().get(Setting.CHECKPOINT_INTERVAL);
    long millis = interval.isZero() ? Long.MAX_VALUE : interval.toMillis();
    while (rank.isOpen()) {
      if (rank.measurement().isLarge() && !REHEARSED.getAndSet(true)) {
        Finalization.rehearse(rank.measurement().settings(), () -> rank.ending() != null);
      }
      LockSupport.parkNanos(Math.min(LOOK_NANOS / 1_000_000, millis) * 1_000_000);
      // An application that interrupts every thread must not make this one spin.
      boolean unused = Thread.interrupted();
      try {
        rank.flushLog();
        if (look((System.nanoTime() - last) / 1_000_000 >= millis)) {
          last = System.nanoTime();
        }
      } catch (ReflectiveOperationException | RuntimeException | Error notNow) {
        // MPJ is half started or the heap is full; saving reports its own failures.
      }
    }
  }

  /** Returns whether it tried to save. */
  private boolean look(boolean due) throws ReflectiveOperationException {
    RankFinalization ending = rank.ending();
    if (!rank.isOpen() || (ending != null && ending.frozen() != null)) {
      return false;
    }
    if (ending == null && isDeserted()) {
      return true;
    }
    boolean waitsLong =
        ending != null
            && !savedWaiting
            && ending.waited().compareTo(RankFinalization.SUSPICIOUS_WAIT) >= 0;
    RankIdentity identity = due || waitsLong ? rank.identityIfKnown() : null;
    if (identity == null || !rank.measurement().recorders().anyRecorded()) {
      return false;
    }
    savedWaiting |= waitsLong;
    rescue.checkpoint(
        ending == null ? Snapshot.Reason.CHECKPOINT : Snapshot.Reason.WAITING, identity);
    return true;
  }

  /** Acts on the second look, since the JVM's exit often follows the thread's end at once. */
  private boolean isDeserted() throws ReflectiveOperationException {
    Thread thread = initial;
    if (thread == null || thread.isAlive()) {
      return false;
    }
    if (!thread.equals(seenDead)) {
      seenDead = thread;
      return false;
    }
    if (!rank.isMpiRunning()) {
      return false;
    }
    initial = null;
    RankIdentity identity = rank.identity();
    rescue.afterDesertion(
        "the main thread of rank "
            + identity.rank()
            + " has ended without MPI.Finalize(). Unless another thread calls it, the job hangs.",
        identity);
    return true;
  }
}
