package io.codaprof.internal.trace;

/** The events of format 2. Logs store the place in this list; timed.proto has their numbers. */
public enum EventKind {
  ENTER,
  LEAVE,
  RESUME,
  SEND,
  SEND_COMPLETED,
  POST,
  RECEIVED,
  PROBED,
  COLLECTIVE,
  LINK,
  FLUSHED,
  PAUSE;

  /** The bits of an event's first byte that hold its kind. */
  static final int MASK = 15;

  /** In the first byte: the CPU time has grown as much as the wall time. */
  static final int CPU_AS_WALL = 16;

  /** In the first byte: the growth of the wall time less that of the CPU time follows. */
  static final int CPU_STORED = 32;

  boolean communicates() {
    return compareTo(SEND) >= 0 && compareTo(COLLECTIVE) <= 0;
  }
}
