package io.codaprof.internal.mpj;

import io.codaprof.internal.HeapReserve;
import io.codaprof.internal.Log;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.SnapshotRequests;
import io.codaprof.internal.Ticker;
import io.codaprof.internal.aggregation.BuiltInStrategies;
import io.codaprof.internal.finalization.ClassWarmUp;
import io.codaprof.internal.finalization.JitWarmUp;
import io.codaprof.internal.finalization.RankIdentity;
import io.codaprof.internal.finalization.SnapshotSaver;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.snapshot.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A rank's background work: it warms finalization up, tends the trace and saves snapshots. The
 * ticker only notices what is due. One short-lived worker at a time does it, and the ticker leaves
 * the fields alone while that lives.
 */
final class RankMonitor implements Runnable {
  /** Short, so that the JIT's warm-up starts soon after the profile has become large. */
  private static final long TICK_MILLIS = 20;

  /** Two checks fit into a second, although each comes up to a tick late. */
  private static final long CHECK_MILLIS = 500 - TICK_MILLIS;

  private static final int WARM_UP_PATHS = 32;

  // Ranks that share these classes also share their compiled code.
  private static final AtomicBoolean CLASSES_WARM = new AtomicBoolean();
  private static final AtomicBoolean JIT_WARM = new AtomicBoolean();

  private final MpjRank rank;
  private final SnapshotSaver saver;
  private final long checkpointMillis;
  private final RankLocator locator;
  private final CheckpointTimes times;

  private boolean seenEnded;
  private boolean savedEnded;
  private boolean savedWaiting;
  private int requestsServed;

  private long checkedAt = System.nanoTime();

  RankMonitor(MpjRank rank, SnapshotSaver saver, RankLocator locator) {
    this.locator = locator;
    this.rank = rank;
    this.saver = saver;
    Duration interval = rank.measurement().settings().get(Setting.CHECKPOINT_INTERVAL);
    checkpointMillis = interval.isZero() ? Long.MAX_VALUE : interval.toMillis();
    times = new CheckpointTimes(interval.toMillis(), nowMillis());
  }

  /** The first worker. It also joins the ticker, which spares the program's thread that cost. */
  @Override
  public void run() {
    new Schedule(Thread.currentThread()).start();
    HeapReserve.take();
    SnapshotRequests.listenInSlurmJob();
    try {
      if (!CLASSES_WARM.getAndSet(true)) {
        ClassWarmUp.run();
        if (OwnThread.isHeapSmall() && checkpointMillis != Long.MAX_VALUE) {
          SnapshotWarmUp.run(rank.newSaver());
        }
      }
    } catch (IOException | ClassNotFoundException | SecurityException ignored) {
      // Only time is lost: finalization meets the same problem and reports it.
    }
  }

  private void warmUpJit() throws IOException {
    Measurement madeUp = new Measurement(rank.measurement().settings(), new BuiltInStrategies());
    for (int i = 0; i < WARM_UP_PATHS; i++) {
      RegionDef region = RegionDef.of(RegionDef.PARADIGM_USER, "r" + i, RegionDef.ROLE_FUNCTION);
      madeUp.recorders().current().enter(madeUp.regions().define(region)).close();
    }
    JitWarmUp.run(madeUp::freeze, () -> rank.ending() != null);
  }

  private void check() throws ReflectiveOperationException {
    try {
      TraceUpkeep trace = rank.traceUpkeep();
      if (trace != null) {
        trace.tend();
      }
      if (saveIfDue()) {
        times.saved(nowMillis());
      }
    } finally {
      checkedAt = System.nanoTime();
    }
  }

  /** Returns whether it tried to save. */
  private boolean saveIfDue() throws ReflectiveOperationException {
    RankFinalization ending = rank.ending();
    if (!rank.isOpen() || (ending != null && ending.frozen() != null)) {
      return false;
    }
    if (ending == null && saveIfMainEnded()) {
      return true;
    }
    boolean waitsLong = waitsLong();
    int requests = SnapshotRequests.count();
    boolean asked = requests != requestsServed;
    RankIdentity identity = isCheckpointDue() || waitsLong || asked ? rank.identityIfKnown() : null;
    if (identity == null || !rank.measurement().recorders().anyRecorded()) {
      return false;
    }
    savedWaiting |= waitsLong;
    requestsServed = requests;
    Snapshot.Reason reason = ending == null ? Snapshot.Reason.CHECKPOINT : Snapshot.Reason.WAITING;
    if (saver.checkpoint(reason, identity) && asked && identity.rank() == 0) {
      Log.info("rank 0 has saved a snapshot, as SIGUSR1 asked. The job goes on.");
    }
    return true;
  }

  /** Acts on the second check, since the JVM's exit often follows the thread's end at once. */
  private boolean saveIfMainEnded() throws ReflectiveOperationException {
    if (!mainHasEnded() || !seenEnded) {
      seenEnded = mainHasEnded();
      return false;
    }
    if (!rank.isMpiRunning()) {
      return false;
    }
    savedEnded = true;
    RankIdentity identity = rank.identity();
    saver.afterMainEnded(
        "the main thread of rank "
            + identity.rank()
            + " has ended without MPI.Finalize(). Unless another thread calls it, the job hangs.",
        identity);
    return true;
  }

  private boolean mainHasEnded() {
    return !savedEnded && locator.hasMainEnded();
  }

  private static long nowMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  private boolean isCheckpointDue() {
    return times.isDue(nowMillis());
  }

  private boolean waitsLong() {
    RankFinalization ending = rank.ending();
    return ending != null
        && !savedWaiting
        && ending.waited().compareTo(RankFinalization.SUSPICIOUS_WAIT) >= 0;
  }

  private static long millisSince(long nanoTime) {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanoTime);
  }

  /** Ticks without taking a lock or asking MPJ, and is what its workers run. */
  private final class Schedule extends Ticker.Task implements Runnable {
    private Thread worker;
    private boolean warmsUp;

    Schedule(Thread firstWorker) {
      super(TimeUnit.MILLISECONDS.toNanos(Math.max(1, Math.min(TICK_MILLIS, checkpointMillis))));
      worker = firstWorker;
    }

    @Override
    protected boolean tick(long now) {
      if (!rank.isOpen()) {
        return false;
      }
      if (!worker.isAlive()) {
        warmsUp =
            rank.ending() == null && rank.measurement().isLarge() && !JIT_WARM.getAndSet(true);
        if (warmsUp || isCheckDue(now)) {
          worker = new OwnThread("coda-monitor", this);
          worker.start();
        }
      }
      return true;
    }

    private boolean isCheckDue(long now) {
      if (millisSince(checkedAt) < Math.min(CHECK_MILLIS, checkpointMillis)) {
        return false;
      }
      checkedAt = now;
      if (mainHasEnded()) {
        // It may have died of a full heap, in which no worker could start.
        HeapReserve.release();
      }
      times.observe(
          rank.measurement().recorders().initial().currentNode().lastEvent(), nowMillis());
      return rank.traceUpkeep() != null
          || isCheckpointDue()
          || waitsLong()
          || mainHasEnded()
          || SnapshotRequests.count() != requestsServed;
    }

    @Override
    public void run() {
      try {
        if (warmsUp) {
          warmUpJit();
        } else {
          check();
        }
      } catch (IOException | ReflectiveOperationException notNow) {
        // MPJ is half started, or only time is lost. Saving reports its own failures.
      }
    }
  }
}
