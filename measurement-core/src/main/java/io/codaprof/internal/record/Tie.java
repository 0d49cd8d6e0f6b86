package io.codaprof.internal.record;

/** How a thread depends on another, or another on it, apart from tasks and messages. */
public enum Tie {
  /** It is about to start a thread. */
  START,
  /** It has waited for the end of a thread. */
  JOIN,
  /** It is about to let those go on that wait on an object, or to arrive at a barrier. */
  RELEASE,
  /** It has waited on an object. */
  AWAIT
}
