package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.LogIndex;
import java.io.IOException;
import java.util.PriorityQueue;

/**
 * One rank in a run of a walk. Its threads share a clock, so they keep the order of their own times
 * and are shifted together.
 */
final class RankWalk implements Comparable<RankWalk> {
  final int rank;
  final UnifiedLog log;
  final RankClock clock;
  final RankMessages messages;
  private final PriorityQueue<ThreadWalk> threads = new PriorityQueue<>();

  // Of the next step.
  private long time;
  private int precedence;

  RankWalk(WalkOrder schedule, UnifiedLog log, RankClock clock) {
    this.log = log;
    this.clock = clock;
    rank = log.index().header().rank();
    messages = new RankMessages(schedule, log);
    for (TracedThread thread : log.threads()) {
      threads.add(new ThreadWalk(schedule, this, thread));
    }
    LogIndex.Lane pauses = log.index().pauses();
    if (pauses != null) {
      threads.add(
          new ThreadWalk(
              schedule,
              this,
              new TracedThread(ThreadWalk.PAUSES, rank, ThreadWalk.PAUSES, pauses)));
    }
    lookAtNext();
  }

  boolean hasMore() {
    return !threads.isEmpty();
  }

  /**
   * Takes the next step, or returns false if its cause has yet to come.
   *
   * @param regardless whether to do without the cause
   */
  boolean step(boolean regardless) throws IOException {
    ThreadWalk thread = threads.remove();
    boolean moved = thread.step(regardless);
    if (!thread.hasEnded()) {
      threads.add(thread);
    }
    lookAtNext();
    return moved;
  }

  @Override
  public int compareTo(RankWalk other) {
    if (time != other.time) {
      return Long.compare(time, other.time);
    }
    return precedence != other.precedence ? precedence - other.precedence : rank - other.rank;
  }

  private void lookAtNext() {
    ThreadWalk next = threads.peek();
    if (next != null) {
      time = clock.corrected(next.due);
      precedence = next.precedence;
    }
  }
}
