package io.codaprof.internal.waiting;

/** What a rank does at an instant. */
public enum Doing {
  /** It is still in {@code MPI.Init}, or has paused its recording. */
  STARTING,
  /** Anything outside MPI. */
  WORK,
  /** A call that needs no partner, such as the start of a non-blocking send. */
  LOCAL_CALL,
  /** A call that may or may not lack a partner, such as a test that finds nothing. */
  UNCLEAR_CALL,
  RECEIVE,
  SEND,
  /** A send within a call that also receives. If its partner is late, so is that one's message. */
  EXCHANGE,
  BARRIER,
  COLLECTIVE;

  boolean isMessage() {
    return this == RECEIVE || this == SEND || this == EXCHANGE;
  }

  boolean isMeeting() {
    return this == BARRIER || this == COLLECTIVE;
  }
}
