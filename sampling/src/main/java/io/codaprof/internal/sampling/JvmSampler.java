package io.codaprof.internal.sampling;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.ProgramThreads;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.record.Recorder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The sampling of one JVM: starts it in the background, and drains the native sampler now and then.
 */
final class JvmSampler {
  private static final long DRAIN_NANOS = 10_000_000_000L;
  private static final int DRAINS_PER_RESTART = 6;

  /** How long a freeze waits for the native sampler. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** A kernel may fire CPU timers no more often than this. */
  private static final long KERNEL_TICK_NANOS = 10_000_000;

  final long intervalNanos;
  final boolean hasAgent;
  final long began = System.nanoTime();
  final List<RankEstimator> ranks = new CopyOnWriteArrayList<>();
  final Pauses pauses = new Pauses();
  final PauseHistory pauseHistory = new PauseHistory(began);

  /** Null until it is loaded, and where the JVM lacks the module jdk.management. */
  volatile @Nullable JvmReadings jvm;

  private final boolean wantsStacks;
  private final OwnThread starter;
  private volatile boolean starting = true;
  private volatile @Nullable NativeSampler stacks;
  private volatile boolean hadStacks;
  private volatile long mainThread;
  private final AtomicLong activeNanos = new AtomicLong();
  private final AtomicLong cpuNanos = new AtomicLong();

  // Only for the ticker.
  private long lastPeriodicDrain = began;
  private int periodicDrains;
  private @Nullable Thread draining;

  // Guarded by this, which is held while samples are read and placed.
  private long lastDrain = began;
  private long cpuAtLastDrain;
  private long nanosPerSample;

  JvmSampler(long intervalNanos, boolean hasAgent, boolean wantsStacks) {
    this.intervalNanos = intervalNanos;
    this.hasAgent = hasAgent;
    this.wantsStacks = wantsStacks;
    nanosPerSample = intervalNanos;
    starter =
        new OwnThread(
            "coda-sampler",
            new Runnable() {
              @Override
              public void run() {
                start();
              }
            });
  }

  void add(RankEstimator rank) {
    ranks.add(rank);
    if (ranks.size() == 1) {
      try {
        starter.startUp();
      } catch (OutOfMemoryError noRoomForAThread) {
        starting = false;
      }
    }
  }

  boolean isStarting() {
    return starting;
  }

  boolean areAllRanksIdle() {
    for (int i = 0; i < ranks.size(); i++) {
      if (!ranks.get(i).idle) {
        return false;
      }
    }
    return true;
  }

  boolean hasStacks() {
    return stacks != null;
  }

  boolean hadStacks() {
    return hadStacks;
  }

  void addActivity(long active, long cpu) {
    activeNanos.addAndGet(active);
    cpuNanos.addAndGet(cpu);
  }

  /** The time that threads were ready to run, for each unit that they got of a core. */
  double stretch() {
    return cpuNanos.get() < Graft.ENOUGH_TICKS * intervalNanos
        ? 1
        : (double) activeNanos.get() / cpuNanos.get();
  }

  /** Also waits for the start, since a JVM that ended amid it could leave a file behind. */
  void catchUp() {
    long asked = System.nanoTime();
    starter.await(PATIENCE.toMillis());
    if (hasStacks()) {
      OwnThread.within(PATIENCE, "coda-samples", new Drain(asked, false));
    }
  }

  /** For the ticker. */
  void drainIfDue(long now) {
    if (now - lastPeriodicDrain >= DRAIN_NANOS
        && hasStacks()
        && (draining == null || !draining.isAlive())) {
      lastPeriodicDrain = now;
      draining =
          new OwnThread("coda-samples", new Drain(now, ++periodicDrains % DRAINS_PER_RESTART == 0));
      draining.start();
    }
  }

  private void start() {
    try {
      new ThreadReadings(this).start();
      jvm = new JvmReadings(began);
      if (wantsStacks) {
        mainThread = firstThread();
        NativeSampler started = new NativeSampler(intervalNanos);
        synchronized (this) {
          cpuAtLastDrain = cpuNanos.get();
        }
        stacks = started;
        hadStacks = true;
        SamplePlacement.loadClasses();
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      warn(
          jvm == null
              ? "the JVM lacks the module jdk.management"
              : e instanceof IOException ? String.valueOf(e.getMessage()) : e.toString());
    } finally {
      starting = false;
    }
  }

  /** The JVM makes the main thread before all others. */
  private static long firstThread() {
    long first = Long.MAX_VALUE;
    for (Thread thread : ProgramThreads.all()) {
      first = thread.isDaemon() ? first : Math.min(first, ThreadRef.idOf(thread));
    }
    return first;
  }

  private static void warn(String cause) {
    if (JvmShared.isFirst("no stacks")) {
      Log.warn(
          "the profile will not name the methods that run inside measured ones, since "
              + cause
              + ". CODA_SAMPLING=off silences this.");
    }
  }

  private synchronized void drain(long asked, boolean restart) {
    NativeSampler own = stacks;
    // The ranks of a JVM end together, and one drain serves them all.
    if (own == null || (!restart && lastDrain - asked > -intervalNanos)) {
      return;
    }
    lastDrain = System.nanoTime();
    List<Recorder> ended = endedThreads();
    List<StackSample> samples = new ArrayList<>();
    try {
      for (ByteBuffer chunk : own.drain(restart)) {
        JfrChunk.read(chunk, mainThread, samples);
      }
    } catch (IOException | RuntimeException e) {
      giveUp(own, e);
    }
    calibrate(samples);
    for (Pauses.Allocation each : new SamplePlacement(this, nanosPerSample).place(samples)) {
      pauses.settle(each.time() - 1);
      pauses.add(each);
    }
    pauses.settle(stacks == null ? System.nanoTime() : lastDrain);
    for (Recorder recorder : ended) {
      recorder.awaitsSamples = false;
    }
  }

  private void giveUp(NativeSampler own, Exception cause) {
    stacks = null;
    warn("sampling had to stop (" + cause.getMessage() + ")");
    try {
      own.stop();
    } catch (IOException stoppedAlready) {
      // The restart has failed.
    }
  }

  private List<Recorder> endedThreads() {
    List<Recorder> ended = new ArrayList<>();
    for (RankEstimator rank : ranks) {
      for (Recorder recorder : rank.recorders.slots()) {
        if (recorder != null && !recorder.owner().isAlive()) {
          ended.add(recorder);
        }
      }
    }
    return ended;
  }

  /** A timer that is due more often than the kernel ticks gives fewer samples, each worth more. */
  private void calibrate(List<StackSample> samples) {
    long cpu = cpuNanos.get() - cpuAtLastDrain;
    cpuAtLastDrain += cpu;
    int count = 0;
    for (int i = 0; intervalNanos < KERNEL_TICK_NANOS && i < samples.size(); i++) {
      boolean recorded = false;
      for (RankEstimator rank : ranks) {
        recorded |= rank.recorders.find(samples.get(i).thread()) != null;
      }
      count += recorded && samples.get(i).bytes() == 0 ? 1 : 0;
    }
    if (count >= Graft.ENOUGH_TICKS) {
      nanosPerSample = Math.max(intervalNanos, Math.min(KERNEL_TICK_NANOS, cpu / count));
    }
  }

  private final class Drain implements Runnable {
    private final long asked;
    private final boolean restart;

    Drain(long asked, boolean restart) {
      this.asked = asked;
      this.restart = restart;
    }

    @Override
    public void run() {
      drain(asked, restart);
    }
  }
}
