package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.chains.Chains;
import io.codaprof.internal.trace.walk.TracedThread;
import java.io.IOException;

/** One thread as far as the walk has come: its past, and the chain that leads to its present. */
final class ThreadCourse {
  /** A time, and the chain that ends there. */
  record Moment(long time, long chain) {}

  final TracedThread thread;
  final History history;
  final SyncPoints syncPoints = new SyncPoints();
  final LocationSums sums;
  final CallPartners call = new CallPartners();
  private final Chains chains;

  /** Until when its time is charged to call paths. */
  long now;

  private long cpu;

  boolean communicates;

  /** The call path of {@code MPI_Finalize} once that is entered, or -1. */
  int finalizePath = -1;

  /** The latest stretch in which it had nothing to do, as before its begin. */
  private long idleFrom = Long.MIN_VALUE;

  private long idleUntil;
  private int idlePath;
  private boolean endedWaitIsNew;

  /** Whether that stretch was a wait for tasks. */
  boolean waitedForTasks;

  ThreadCourse(TracedThread thread, long begin, LocationSums sums, Chains chains) {
    this.thread = thread;
    this.sums = sums;
    this.chains = chains;
    history = new History(sums.time.length, begin, Chains.EMPTY);
    now = begin;
    idleUntil = begin;
    idlePath = thread.path();
  }

  /** Charges the time since {@link #now} to a call path. */
  void spend(int path, long until, PathRole role) throws IOException {
    if (until <= now) {
      return;
    }
    if (role.isIdle()) {
      idleFrom = idleUntil == now ? idleFrom : now;
      idleUntil = until;
      idlePath = path;
      waitedForTasks = role == PathRole.AWAITS_TASKS;
      endedWaitIsNew = waitedForTasks;
    } else if (idleUntil == now && !isInCall()) {
      // Another thread's chain may yet take over here.
      cut();
    }
    history.add(path, until - now, thread.cpu() - cpu);
    cpu = thread.cpu();
    now = until;
  }

  boolean isInCall() {
    return call.depth != CallPartners.NONE || finalizePath >= 0;
  }

  /** True once after each wait for tasks. */
  boolean takeEndedWaitForTasks() {
    boolean isNew = endedWaitIsNew;
    endedWaitIsNew = false;
    return isNew;
  }

  /** Ends the open step, and returns the chain that leads here. */
  long cut() throws IOException {
    long chain = chainThrough(history.open());
    history.cut(now, chain);
    if (history.isFull()) {
      history.merge(syncPoints.all());
    }
    return chain;
  }

  /** The chain that leads to the begin of one of its calls. */
  long chainAt(long time, int path) throws IOException {
    int step = history.stepAt(time);
    return extend(history.chain(step), path, time - history.begin(step));
  }

  /** Takes over another thread's chain, if this one was idle until that got there. */
  void continueFrom(Moment cause) throws IOException {
    if (cause.time <= idleFrom || cause.time > idleUntil) {
      return;
    }
    if (idleUntil == now && !isInCall()) {
      cut();
    }
    int step = history.stepAt(idleUntil);
    if (history.begin(step) == idleUntil
        && history.waitsBefore(step) == history.waitsBefore(history.open())) {
      history.setChain(step, extend(cause.chain, idlePath, idleUntil - cause.time));
      for (; step < history.open(); step++) {
        history.setChain(step + 1, chainThrough(step));
      }
      idleFrom = cause.time;
    }
  }

  private long chainThrough(int step) throws IOException {
    long chain = history.chain(step);
    for (int entry = history.firstEntry(step); entry < history.endEntry(step); entry++) {
      chain = extend(chain, history.path(entry), history.nanos(entry));
    }
    return chain;
  }

  private long extend(long chain, int path, long nanos) throws IOException {
    return nanos > 0 ? chains.extend(chain, thread.index(), path, (double) nanos) : chain;
  }
}
