package io.codaprof.internal.trace;

/** How the log of a rank ends. */
public enum LogEnd {
  FINALIZED,
  SIZE_LIMIT,
  /** It has no end, as after a kill. */
  CUT_SHORT,
  /** There is no file, or not even its header. */
  MISSING
}
