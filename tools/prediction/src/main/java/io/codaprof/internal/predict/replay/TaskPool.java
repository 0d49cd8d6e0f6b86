package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.replay.Timeline.Moment;
import java.util.ArrayDeque;
import java.util.Deque;

/** The threads of an executor. A task takes whichever is free first, not the one that it had. */
final class TaskPool {
  final String name;
  final int tracedThreads;
  final int threads;

  /** In a fork-join pool, the thread of a task that waits runs others meanwhile. */
  final boolean isForkJoin;

  /** Whether a task ever found all threads taken. */
  boolean wasFull;

  private final Deque<Player> queued = new ArrayDeque<>();
  private int taken;

  TaskPool(String name, int tracedThreads, int threads, boolean isForkJoin) {
    this.name = name;
    this.tracedThreads = tracedThreads;
    this.threads = threads;
    this.isForkJoin = isForkJoin;
  }

  /** Gives the task a thread, or else returns false and resumes it once it has one. */
  boolean admit(Player task) {
    if (taken < threads) {
      taken++;
      return true;
    }
    wasFull = true;
    queued.add(task);
    return false;
  }

  /** Counts a thread as taken even if all are, as for a task that goes on after a wait. */
  void readmit() {
    taken++;
  }

  void release(Moment now) {
    if (--taken < threads) {
      admitNext(now);
    }
  }

  /** Starts the first queued task, if there is one, whether or not a thread is free. */
  boolean admitNext(Moment now) {
    Player next = queued.poll();
    if (next != null) {
      taken++;
      next.timeline.waitUntil(now, Timeline.NO_PATH);
      next.resume();
    }
    return next != null;
  }
}
