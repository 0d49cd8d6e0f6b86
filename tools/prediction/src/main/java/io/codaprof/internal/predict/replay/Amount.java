package io.codaprof.internal.predict.replay;

/** A kind of time whose sum over a rank's threads says how far a prediction can be trusted. */
public enum Amount {
  /** Predicted: serializing and copying in MPI calls, beyond what the network stands for. */
  CALL_WORK,
  /** Predicted as traced: sleeps, I/O, and waits that no other thread ended. */
  SLEEP_AND_IO,
  /** Predicted as traced: collection pauses that held up work. */
  COLLECTIONS,
  /** Predicted: what work took longer because threads outnumbered the cores. */
  CORE_WAITS,
  /** The most that a thread was late because its steps lay too far ahead in the log. No sum. */
  READ_AHEAD,
  /** Left out. */
  LOCK_WAITS,
  /** Left out: the CPU time of calls that spin while they wait. */
  SPINNING_CALLS,
  /** Left out: what Coda took from the main thread, as in instrumenting classes. */
  OWN_WORK
}
