package io.codaprof.internal.sampling;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.ProgramThreads;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.Ticker;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * At each tick, reads where each recorded thread is, its state, its CPU time and its allocation.
 * None of that needs a safepoint. Only the ticker runs it.
 */
final class ThreadReadings extends Ticker.Task {
  /** About what reading one thread costs, times 200: the ticker takes half a per cent of a core. */
  private static final long NANOS_PER_THREAD = 600_000;

  /** After this time a run has many ticks, and fewer are taken. */
  private static final long YOUNG_NANOS = 20_000_000_000L;

  private static final int SLOWING = 3;

  /** Over all copies of Coda in this JVM, each of which sees only its own threads. */
  private final AtomicLong allocatedInJvm = JvmShared.share("bytes allocated", new AtomicLong());

  private final JvmSampler sampler;
  private final Looks looks;
  private final Map<Long, TickedThread> byId = new HashMap<>();
  private final List<TickedThread> threads = new ArrayList<>();
  private long round;
  private long lastTick;
  private long lastPauseNanos = -1;
  private long allocatedAtLastPause;

  /**
   * They override what the JVM calls to describe the owner of a monitor, so none is described while
   * they live.
   */
  private final List<ThreadRef> unusual = new ArrayList<>();

  ThreadReadings(JvmSampler sampler) {
    super(sampler.intervalNanos);
    this.sampler = sampler;
    looks = new Looks(sampler);
    lastTick = System.nanoTime();
  }

  @Override
  protected boolean tick(long now) {
    long gap = now - lastTick;
    long wanted =
        Math.max(
            threads.size() * NANOS_PER_THREAD,
            sampler.intervalNanos * (now - sampler.began < YOUNG_NANOS ? 1 : SLOWING));
    if (gap < wanted - sampler.intervalNanos / 2) {
      return true;
    }
    lastTick = now;
    if (sampler.areAllRanksIdle()) {
      return true;
    }
    findThreads();
    JvmReadings jvm = sampler.jvm;
    long pause = 0;
    if (jvm != null) {
      long total = jvm.pauseNanos();
      pause = lastPauseNanos < 0 ? 0 : total - lastPauseNanos;
      lastPauseNanos = total;
    }
    for (int i = 0; i < threads.size(); i++) {
      read(threads.get(i), jvm, gap, Math.min(pause, gap));
    }
    if (pause > 0) {
      blame(now, pause);
      sampler.pauseHistory.add(now, pause);
    }
    for (int i = unusual.size() - 1; i >= 0; i--) {
      if (!unusual.get(i).isAlive()) {
        unusual.remove(i);
      }
    }
    looks.take(threads, unusual.isEmpty() ? jvm : null, now);
    sampler.drainIfDue(now);
    return true;
  }

  private void findThreads() {
    round++;
    threads.clear();
    for (int i = 0; i < sampler.ranks.size(); i++) {
      RankEstimator rank = sampler.ranks.get(i);
      for (Recorder recorder : rank.recorders.slots()) {
        if (recorder != null) {
          find(rank, ThreadEstimates.of(recorder));
        }
      }
    }
    if (byId.size() > 2 * threads.size() + 64) {
      byId.clear();
      for (TickedThread each : threads) {
        byId.put(each.thread.id, each);
      }
    }
  }

  private void find(RankEstimator rank, ThreadEstimates estimates) {
    if (estimates.ended) {
      return;
    }
    ThreadRef owner = estimates.recorder.owner();
    Thread thread = owner.get();
    Node node = estimates.recorder.currentNode();
    if (thread == null || !thread.isAlive()) {
      estimates.ended = true;
      return;
    }
    TickedThread ticked = estimates.ticked;
    if (ticked == null) {
      boolean plain = ProgramThreads.isPlain(thread);
      if (!plain) {
        unusual.add(owner);
      }
      // The JVM tells nothing of virtual threads.
      estimates.ended =
          !plain
              || thread instanceof OwnThread
              || thread.getClass().getName().startsWith("java.lang.VirtualThread");
      if (estimates.ended) {
        return;
      }
      byId.putIfAbsent(owner.id, new TickedThread(owner, estimates, rank, node));
      ticked = Objects.requireNonNull(byId.get(owner.id));
      estimates.ticked = ticked;
    }
    // A thread of the common pool serves the rank whose region it entered last.
    boolean first = ticked.round != round;
    if (first
        || (node.id != 0
            && (ticked.node.id == 0 || node.lastEvent() - ticked.node.lastEvent() > 0))) {
      ticked.lastLook = ticked.node == node ? ticked.lastLook : null;
      ticked.estimates = estimates;
      ticked.rank = rank;
      ticked.node = node;
    }
    if (first) {
      ticked.round = round;
      threads.add(ticked);
    }
  }

  private void read(TickedThread ticked, @Nullable JvmReadings jvm, long gap, long pause) {
    Thread thread = ticked.thread.get();
    if (thread == null) {
      return;
    }
    Thread.State state = thread.getState();
    long cpuNow = jvm == null ? -1 : jvm.cpuNanos(ticked.thread.id);
    boolean known = cpuNow >= 0 && ticked.cpuNanos >= 0;
    long cpu =
        known
            ? cpuNow - ticked.cpuNanos
            : state == Thread.State.RUNNABLE ? Math.min(Math.max(cpuNow, 0), gap - pause) : 0;
    ticked.cpuNanos = cpuNow;
    boolean ran = !known || cpu > 0;
    ticked.lastLook = ran ? null : ticked.lastLook;
    ticked.waitsInNativeCode =
        state == Thread.State.RUNNABLE
            && known
            && jvm != null
            && (ran
                ? waitsInNativeCode(ticked, jvm, cpu, gap - pause)
                : ticked.waitsInNativeCode || jvm.isInNativeCode(ticked.thread.id));
    ticked.state =
        state == Thread.State.BLOCKED
            ? TickedThread.State.BLOCKED
            : state == Thread.State.RUNNABLE && !ticked.waitsInNativeCode
                ? TickedThread.State.ACTIVE
                : TickedThread.State.WAITING;
    long bytes = jvm != null && ran ? allocation(ticked, jvm) : 0;
    ticked.cpuSinceDrain += cpu;
    if (ticked.cpuSinceDrain >= sampler.intervalNanos / 2 && sampler.hasStacks()) {
      ticked.estimates.recorder.awaitsSamples = true;
    }
    if (ticked.estimates.recorder.isRankPaused()) {
      ticked.bytesSincePause = 0;
    } else if (cpuNow >= 0 || ticked.state != TickedThread.State.ACTIVE) {
      charge(ticked, gap, cpu, pause, bytes);
    }
  }

  /** A thread in a system call counts as running, and so does one that lacks a core. */
  private static boolean waitsInNativeCode(
      TickedThread ticked, JvmReadings jvm, long cpu, long gap) {
    boolean computes =
        ticked.rank.recorders.context.regions.classOf(ticked.node.region) == TimeClass.COMPUTATION;
    return cpu < (computes ? gap / 10 : gap / 2) && jvm.isInNativeCode(ticked.thread.id);
  }

  private long allocation(TickedThread ticked, JvmReadings jvm) {
    long total = jvm.allocatedBytes(ticked.thread.id);
    // What the initial thread allocated before is start-up.
    boolean late =
        ticked.allocatedBytes < 0 && ticked.rank.recorders.isInitial(ticked.estimates.recorder);
    long bytes = total < 0 || late ? 0 : total - Math.max(0, ticked.allocatedBytes);
    ticked.allocatedBytes = total;
    ticked.bytesSincePause += bytes;
    allocatedInJvm.addAndGet(bytes);
    return bytes;
  }

  private void charge(TickedThread ticked, long gap, long cpu, long pause, long bytes) {
    ThreadEstimates thread = ticked.estimates;
    synchronized (thread) {
      NodeEstimates node = thread.of(ticked.node);
      thread.allocatedBytes += bytes;
      ticked.carriedCpuNanos += cpu;
      if (node == null) {
        return;
      }
      node.ticks++;
      node.allocatedBytes += bytes;
      if (ticked.state == TickedThread.State.BLOCKED) {
        node.blockedNanos += gap;
      } else if (ticked.state == TickedThread.State.WAITING) {
        node.waitingNanos += gap;
      } else {
        long used = Math.min(ticked.carriedCpuNanos, gap - pause);
        ticked.carriedCpuNanos -= used;
        node.activeNanos += gap;
        node.cpuNanos += used;
        node.pauseNanos += pause;
        thread.ticks++;
        thread.activeNanos += gap;
        thread.cpuNanos += used;
        sampler.addActivity(gap, used);
      }
      // No later node is to get the CPU time of the distant past.
      ticked.carriedCpuNanos = Math.min(ticked.carriedCpuNanos, 4 * gap);
    }
  }

  /** A thread that has set off a collection is still where it allocates. */
  private void blame(long now, long nanos) {
    long total = allocatedInJvm.get() - allocatedAtLastPause;
    allocatedAtLastPause += total;
    Pauses.Pause pause = new Pauses.Pause(now, nanos);
    for (TickedThread ticked : threads) {
      if (ticked.bytesSincePause > total / 100) {
        ThreadEstimates thread = ticked.estimates;
        synchronized (thread) {
          NodeEstimates node = thread.of(ticked.node);
          if (node != null) {
            pause.suspects.add(
                new Pauses.Allocation(now, ticked.bytesSincePause, thread, node.root));
          }
        }
      }
      ticked.bytesSincePause = 0;
    }
    pause.suspectBytes = total;
    sampler.pauses.add(pause, sampler.hasStacks());
  }
}
