package io.codaprof.internal.sampling;

import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.TimeClass;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Takes the stacks that the native sampler cannot give: of threads that are off the CPU where the
 * tree says work, and of running ones that may be in an MPI call that nothing has marked. A stack
 * costs a safepoint, so they get a share of the run and no more. Only for the ticker.
 */
final class Looks {
  private static final long FIRST_NANOS = 8_000_000;

  /** A short run gets more than its share, but bit by bit, so that the looks are spread over it. */
  private static final long EXTRA_NANOS = 50_000_000;

  private static final int EXTRA_SHARE = 40;
  private static final int RUN_SHARE = 200;

  /** The rest of a longer look is the wait for the JVM's own thread, which stops nobody. */
  private static final long DEAREST_NANOS = 1_000_000;

  /** Unless safepoints are slow to reach: then a look this long has held up all other threads. */
  private static final long STALL_NANOS = 20_000_000;

  private static final int MOST_AT_ONCE = 64;

  private final JvmSampler sampler;
  private final List<TickedThread> wanted = new ArrayList<>();
  private long lastRound = System.nanoTime();
  private long spentNanos;

  Looks(JvmSampler sampler) {
    this.sampler = sampler;
  }

  /** Without readings, each thread is asked by itself and its monitors are not seen. */
  void take(List<TickedThread> threads, @Nullable JvmReadings jvm, long now) {
    long run = now - sampler.began;
    if (spentNanos > FIRST_NANOS + Math.min(EXTRA_NANOS, run / EXTRA_SHARE) + run / RUN_SHARE) {
      return;
    }
    long weight = now - lastRound;
    lastRound = now;
    wanted.clear();
    for (int i = 0; i < threads.size(); i++) {
      TickedThread ticked = threads.get(i);
      if (ticked.estimates.recorder.isRankPaused()) {
        continue;
      }
      if (ticked.lastLook != null) {
        count(ticked, ticked.lastLook, weight);
      } else if (isWanted(ticked)) {
        wanted.add(ticked);
      }
    }
    if (wanted.isEmpty()) {
      return;
    }
    if (wanted.size() > MOST_AT_ONCE) {
      Collections.shuffle(wanted, ThreadLocalRandom.current());
      weight = weight * wanted.size() / MOST_AT_ONCE;
      wanted.subList(MOST_AT_ONCE, wanted.size()).clear();
    }
    long start = System.nanoTime();
    if (jvm != null) {
      takeAtOnce(jvm, weight);
    } else {
      takeEach(weight);
    }
    // The first looks load their own classes, which stops no thread of the program.
    long dearest = sampler.isStarting() ? DEAREST_NANOS / 3 : DEAREST_NANOS;
    long took = System.nanoTime() - start;
    JvmReadings known = sampler.jvm;
    boolean stalled =
        known != null && known.hasSlowSafepoints && took > STALL_NANOS && !sampler.isStarting();
    spentNanos += stalled ? took : Math.min(took, dearest);
  }

  private boolean isWanted(TickedThread ticked) {
    TimeClass inNode = classOf(ticked);
    if (ticked.state == TickedThread.State.ACTIVE) {
      // Until the native sampler runs, only these stacks show that classes are being loaded.
      return inNode == TimeClass.COMPUTATION && (!sampler.hasAgent || sampler.isStarting());
    }
    boolean idle =
        ticked.node.id == 0
            && ticked.state == TickedThread.State.WAITING
            && !ticked.rank.recorders.isInitial(ticked.estimates.recorder);
    return (inNode == TimeClass.COMPUTATION && !idle)
        || (inNode == TimeClass.IO && ticked.waitsInNativeCode);
  }

  private void takeAtOnce(JvmReadings jvm, long weight) {
    long[] ids = new long[wanted.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = wanted.get(i).thread.id;
    }
    @Nullable ThreadInfo[] infos = jvm.look(ids);
    for (int i = 0; i < ids.length; i++) {
      ThreadInfo info = infos[i];
      if (info != null && !JvmReadings.isCutShort(info.getStackTrace())) {
        boolean holdsPipe = false;
        for (MonitorInfo monitor : info.getLockedMonitors()) {
          holdsPipe |= monitor.getClassName().contains("$ProcessPipe");
        }
        add(wanted.get(i), info.getStackTrace(), info.getThreadState(), holdsPipe, weight);
      }
    }
  }

  private void takeEach(long weight) {
    for (TickedThread ticked : wanted) {
      Thread thread = ticked.thread.get();
      if (thread != null) {
        add(ticked, thread.getStackTrace(), thread.getState(), false, weight);
      }
    }
  }

  private void add(
      TickedThread ticked,
      StackTraceElement[] trace,
      Thread.State state,
      boolean holdsPipe,
      long weight) {
    boolean sameState =
        ticked.state == TickedThread.State.BLOCKED
            ? state == Thread.State.BLOCKED
            : state != Thread.State.BLOCKED
                && (state == Thread.State.RUNNABLE)
                    == (ticked.state == TickedThread.State.ACTIVE || ticked.waitsInNativeCode);
    if (trace.length == 0 || !sameState || ticked.estimates.recorder.currentNode() != ticked.node) {
      return;
    }
    MethodFrame[] stack = MethodFrame.of(trace);
    Chain chain = Chain.below(ticked.node, ticked.rank.recorders.context.regions, stack);
    boolean active = ticked.state == TickedThread.State.ACTIVE;
    boolean unmarkedMpi = chain.mpiCall != null && !sampler.hasAgent;
    if (chain.foreign || (active && !unmarkedMpi && (chain.cause == null || sampler.hasStacks()))) {
      if (active) {
        return;
      }
      chain = new Chain(stack, stack.length, TimeClass.COMPUTATION);
    } else if (!active && !unmarkedMpi && chain.cause == null) {
      chain.mpiCall = null;
      chain.cause = causeOfWait(ticked, stack, holdsPipe);
    }
    if (!sampler.hasAgent && chain.methods.size() > 1) {
      // Nothing tells which of the outer frames lie outside the open manual region.
      chain.methods.subList(0, chain.methods.size() - 1).clear();
    }
    if (classOf(ticked) == TimeClass.IO) {
      chain.methods.clear();
      chain.cause = chain.cause == Inferred.Cause.CHILD_PROCESS ? chain.cause : null;
    }
    ThreadEstimates thread = ticked.estimates;
    synchronized (thread) {
      NodeEstimates node = thread.of(ticked.node);
      if (node != null) {
        StackBranch end = thread.endOf(node, chain);
        ticked.lastLook = active ? null : end;
        count(ticked, end, weight);
      }
    }
  }

  private static Inferred.Cause causeOfWait(
      TickedThread ticked, MethodFrame[] stack, boolean holdsPipe) {
    if (ticked.state == TickedThread.State.BLOCKED) {
      return Inferred.Cause.LOCK;
    }
    for (int i = stack.length - 1; i >= 0 && stack[i].owner != MethodFrame.Owner.PROGRAM; i--) {
      MethodFrame frame = stack[i];
      if (frame.type.equals("java.lang.ProcessImpl")) {
        return Inferred.Cause.CHILD_PROCESS;
      }
      if (frame.type.startsWith("java.util.concurrent.locks.")
          && frame.method.toLowerCase(Locale.ROOT).contains("lock")
          && !frame.method.equals("block")) {
        return Inferred.Cause.LOCK;
      }
    }
    if (!ticked.waitsInNativeCode) {
      return Inferred.Cause.WAIT;
    }
    // Native code of the program's own may only have lacked a core.
    return holdsPipe
        ? Inferred.Cause.CHILD_PROCESS
        : stack[stack.length - 1].owner == MethodFrame.Owner.JDK
                && !stack[stack.length - 1].type.startsWith("java.util.zip.")
            ? Inferred.Cause.IO
            : Inferred.Cause.WAIT;
  }

  private static void count(TickedThread ticked, StackBranch end, long weight) {
    ThreadEstimates thread = ticked.estimates;
    synchronized (thread) {
      end.stacks++;
      switch (ticked.state) {
        case ACTIVE -> end.runningLookNanos += weight;
        case BLOCKED -> end.blockedLookNanos += weight;
        case WAITING -> end.waitingLookNanos += weight;
      }
    }
  }

  private static TimeClass classOf(TickedThread ticked) {
    return ticked.rank.recorders.context.regions.classOf(ticked.node.region);
  }
}
