package io.codaprof.internal.trace;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.TraceEvent.Wait;
import io.codaprof.internal.trace.TraceEvent.WaitKind;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Derives the steps of one thread from its events. It holds a block only while it is read. */
public final class ThreadSteps {
  /** Less time off the CPU is noise of the clocks. */
  private static final long OFF_CPU_NANOS = 50_000;

  /** The most CPU time that a pool takes from waking a task's waiter to logging the task's end. */
  private static final long WAKING_NANOS = 200_000;

  private static final int NO_DEPTH = -1;

  private final StepSums rank;
  private final LogIndex.Lane lane;
  private final ThreadCursor event;
  private final Deque<TraceEvent> steps = new ArrayDeque<>(1);
  private final Consumer<TraceEvent> sink = steps::add;
  private final CallSteps call = new CallSteps();
  private int[] stack = new int[4];
  private int depth;
  private long lastTime;
  private long lastCpu;

  /** The earliest time at which the latest event may have taken effect. */
  private long earliest;

  /** Whether the thread is in a poll that has found nothing so far. */
  private boolean polling;

  /** The wait that the thread is in or has just left, until a link ends it. */
  private @Nullable Wait wait;

  private int waitPath;
  private boolean waitIsOver;
  private int linkedDepth = NO_DEPTH;
  private int handOverDepth = NO_DEPTH;
  private int openTasks;
  private boolean isMain;
  private boolean over;

  ThreadSteps(StepSums rank, LogIndex.Lane lane) {
    this.rank = rank;
    this.lane = lane;
    event = new ThreadCursor(rank.log, lane);
    stack[0] = lane.path();
    lastTime = Math.max(lane.begin(), rank.start);
    earliest = lastTime;
    lastCpu = lane.cpuAtBegin();
  }

  public String name() {
    return lane.name();
  }

  /** The traced nanoseconds from the start of the replay to the thread's own. */
  public long begin() {
    return Math.max(0, lane.begin() - rank.start);
  }

  /** The next step, or null after the last. */
  public @Nullable TraceEvent next() throws TraceException {
    while (steps.isEmpty() && !over) {
      if (!event.next()) {
        end();
      } else if (event.time < rank.start) {
        skip();
      } else {
        derive();
      }
    }
    return steps.poll();
  }

  long position() {
    return event.offset();
  }

  long time() {
    return lastTime - rank.start;
  }

  /** Starts the replay where {@code MPI.Init} returns, if it does. What is open gets one visit. */
  boolean beginAsMain() throws TraceException {
    lastTime = lane.begin();
    isMain = !rank.hasInit;
    while (!isMain && event.next()) {
      isMain = event.kind == EventKind.LEAVE && rank.uses[stack[depth]] == RegionUse.INIT;
      skip();
      lastTime = event.time;
    }
    for (int open = 1; isMain && rank.hasInit && open <= depth + 1; open++) {
      rank.visit(stack[open]);
    }
    rank.start = lastTime;
    earliest = lastTime;
    return isMain;
  }

  private void skip() throws TraceException {
    lastCpu = event.cpu;
    if (event.kind == EventKind.ENTER || event.kind == EventKind.RESUME) {
      push();
    } else if (event.kind == EventKind.LEAVE) {
      pop();
    }
  }

  private void push() {
    if (++depth == stack.length) {
      stack = Arrays.copyOf(stack, 2 * depth);
    }
    stack[depth] = event.path;
  }

  private int pop() throws TraceException {
    if (depth == 0) {
      throw event.damaged("a region ends that never began");
    }
    return stack[depth--];
  }

  private void derive() throws TraceException {
    boolean endsWait =
        event.kind == EventKind.LINK
            && event.link.isConsequence()
            && event.link != ThreadLink.TASK_BEGIN;
    if (waitIsOver && !endsWait) {
      endUnlinkedWait();
    }
    switch (event.kind) {
      case ENTER, RESUME -> enter();
      case LEAVE -> leave();
      case LINK -> link(endsWait);
      case FLUSHED, PAUSE -> {}
      default -> operation();
    }
    // Another thread may go next, and needs the sums empty.
    if (!steps.isEmpty() && !over) {
      rank.drain(sink);
    }
  }

  private void enter() throws TraceException {
    charge(event.time, event.cpu);
    push();
    if (event.kind == EventKind.RESUME) {
      return;
    }
    if (!rank.uses[event.path].isCall()) {
      rank.visit(event.path);
      return;
    }
    polling = rank.uses[event.path] == RegionUse.POLL;
    rank.closeGap(polling);
    if (rank.log.paths().region(event.path).key().equals(RegionDef.FINALIZE.key())) {
      finish(event.path);
    } else if (!polling) {
      beginCall(event.path);
    }
  }

  private void leave() throws TraceException {
    charge(event.time, event.cpu);
    int left = pop();
    if (polling && rank.uses[left] == RegionUse.POLL) {
      rank.visit(left);
      polling = false;
      rank.openGap();
    } else if (rank.uses[left].isCall()) {
      call.drain(sink);
    } else if (rank.uses[left] == RegionUse.WAIT) {
      waitIsOver = wait != null;
    }
    linkedDepth = depth < linkedDepth ? NO_DEPTH : linkedDepth;
    handOverDepth = depth < handOverDepth ? NO_DEPTH : handOverDepth;
  }

  private void operation() throws TraceException {
    if (polling) {
      polling = false;
      beginCall(stack[depth]);
    }
    call.add(event, rank);
    if (!rank.uses[stack[depth]].isCall()) {
      // The call has no region, as below the depth limit, but the work before it must come first.
      charge(event.time, event.cpu);
      contact(null, 0, lastTime, stack[depth], null);
      call.drain(sink);
    }
  }

  private void link(boolean endsWait) {
    if (!rank.hasThreads) {
      return;
    }
    ThreadLink link = event.link;
    long time = event.time;
    if (link == ThreadLink.TASK_END || (link == ThreadLink.ARRIVE && openTasks > 0)) {
      // A pool wakes the waiter first, who may then take the core before the end is logged.
      time = Math.min(time, earliest + Math.max(0, event.cpu - lastCpu - WAKING_NANOS));
    }
    charge(event.time, event.cpu);
    earliest = time;
    if (endsWait) {
      contact(link, event.id, time, wait == null ? stack[depth] : waitPath, wait);
      linkedDepth = !waitIsOver && rank.uses[stack[depth]] == RegionUse.WAIT ? depth : NO_DEPTH;
      wait = null;
      waitIsOver = false;
    } else {
      contact(link, event.id, time, stack[depth], null);
    }
    switch (link) {
      case HAND_OVER -> handOverDepth = depth;
      case TASK_BEGIN -> openTasks++;
      case TASK_END -> openTasks = Math.max(0, openTasks - 1);
      default -> {}
    }
  }

  private void endUnlinkedWait() {
    if (wait != null && rank.hasThreads) {
      contact(null, 0, lastTime, waitPath, wait);
    } else if (wait != null) {
      rank.sleep(waitPath, wait.nanos());
    }
    wait = null;
    waitIsOver = false;
  }

  /** The events end without {@code MPI.Finalize}, as after {@code Coda.finish()} or a kill. */
  private void end() {
    call.drain(sink);
    if (waitIsOver) {
      endUnlinkedWait();
    }
    if (rank.log.end() == LogEnd.FINALIZED) {
      charge(Math.max(lastTime, lane.end()), lane.cpuAtEnd());
      finish(isMain ? rank.log.paths().child(stack[depth], RegionDef.FINALIZE) : stack[depth]);
    }
    rank.drain(sink);
    over = true;
    event.unload();
  }

  private void finish(int path) {
    over = true;
    rank.drain(sink);
    if (isMain) {
      beginCall(path);
      // Without the log's end, the other threads may lack events.
      if (rank.log.end() == LogEnd.FINALIZED) {
        steps.add(new TraceEvent.End(0, 0, rank.spinNanos));
      }
    }
  }

  private void beginCall(int path) {
    call.drain(sink);
    contact(null, 0, lastTime, path, null);
    steps.add(new TraceEvent.Call(path));
  }

  private void contact(@Nullable ThreadLink link, long id, long time, int path, @Nullable Wait of) {
    rank.drain(sink);
    if (rank.hasThreads) {
      steps.add(new TraceEvent.Contact(link, id, time - rank.start, path, of));
    }
  }

  /** Gives the time since the last boundary to the present call path. */
  private void charge(long time, long cpu) {
    int path = stack[depth];
    long since = lastTime;
    // The reading before the replay's start may be an old one.
    long used =
        isMain || since > rank.start ? cpu - lastCpu : Math.min(cpu - lastCpu, time - since);
    long off = Math.max(0, time - since - used);
    lastTime = time;
    earliest = time;
    lastCpu = cpu;
    switch (rank.uses[path]) {
      case WORK -> {
        rank.work(path, used);
        if (off >= OFF_CPU_NANOS) {
          wasOffCpu(path, since, off);
        }
      }
      case OWN -> rank.ownWork(isMain ? used + off : 0);
      case TIMED -> {
        rank.work(path, used);
        rank.sleep(path, off);
      }
      case LOCK -> {
        rank.work(path, used);
        rank.lock(off);
      }
      case WAIT -> {
        rank.work(path, used);
        if (depth != linkedDepth) {
          extendWait(path, since, off);
        }
      }
      case CALL, POLL -> {
        if (!polling) {
          call.used(used);
          pausedInCall(path, since, used, off);
        }
      }
      case SPINNING_CALL -> {
        if (used > 0) {
          steps.add(new TraceEvent.Lapse(TraceEvent.Cause.SPINNING_CALL, path, used));
        }
      }
      case INIT -> {}
    }
  }

  private void wasOffCpu(int path, long since, long off) {
    if (!isMain && depth == 0 && openTasks == 0) {
      if (event.kind == EventKind.ENTER) {
        contact(null, 0, lastTime, path, new Wait(WaitKind.IDLE, since - rank.start, off));
      }
      return;
    }
    rank.pause(path, Math.min(off, rank.pauses.within(since, lastTime)));
    if (depth == handOverDepth && event.kind != EventKind.LINK) {
      contact(null, 0, lastTime, path, new Wait(WaitKind.UNSEEN, since - rank.start, off));
    }
  }

  /** A pause holds up a call as far as the call was working, and not waiting. */
  private void pausedInCall(int path, long since, long used, long off) {
    if (off >= OFF_CPU_NANOS && used > 0) {
      long paused = Math.min(off, rank.pauses.within(since, lastTime));
      rank.pause(path, (long) (paused * (used / (double) (used + off - paused))));
    }
  }

  private void extendWait(int path, long since, long off) {
    wait =
        wait != null && waitPath == path
            ? new Wait(wait.kind(), wait.since(), wait.nanos() + off)
            : new Wait(
                RegionUse.kindOfWait(rank.log.paths().region(path).name()),
                since - rank.start,
                off);
    waitPath = path;
  }
}
