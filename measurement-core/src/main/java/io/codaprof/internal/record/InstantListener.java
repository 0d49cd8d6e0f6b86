package io.codaprof.internal.record;

/** Hears in which node a thread was at moments of the listener's choice, on that thread. */
public interface InstantListener {
  /**
   * The thread was in this node from its last boundary until now.
   *
   * @return the time before which it need not be called again
   */
  long passed(long now, int node);
}
