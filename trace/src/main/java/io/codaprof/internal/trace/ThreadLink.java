package io.codaprof.internal.trace;

/** What ties the threads of a rank together. Logs store the place in this list. */
public enum ThreadLink {
  /** The id of this and the next three is that of a task, and unique in the rank. */
  HAND_OVER,
  TASK_BEGIN,
  TASK_END,
  TASK_JOIN,
  /** The id of this and the next three is that of the started thread. */
  THREAD_START,
  THREAD_BEGIN,
  THREAD_END,
  THREAD_JOIN,
  /** The id of this and the next is that of a barrier, latch or lock. */
  ARRIVE,
  DEPART;

  /** Whether it follows from a link on another thread. */
  public boolean isConsequence() {
    return switch (this) {
      case TASK_BEGIN, TASK_JOIN, THREAD_BEGIN, THREAD_JOIN, DEPART -> true;
      case HAND_OVER, TASK_END, THREAD_START, THREAD_END, ARRIVE -> false;
    };
  }
}
