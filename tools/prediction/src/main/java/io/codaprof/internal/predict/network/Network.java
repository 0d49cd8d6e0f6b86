package io.codaprof.internal.predict.network;

/**
 * Carries the messages of one replay. Times are seconds since its start.
 *
 * <p>Transfers are handed in out of order, but never with a start before the latest step. A network
 * whose transfers do not affect each other needs no steps, and answers at once.
 */
public interface Network {
  /** Hears of one transfer, as soon as each time is certain. */
  interface Delivery {
    /** The last byte has left the sender. */
    void left(double time);

    void arrived(double time);
  }

  int nodeOf(int rank);

  /** How long a message without payload takes on an idle network. */
  double latency(int from, int to);

  void transfer(int from, int to, long bytes, double start, Delivery delivery);

  /** The time of the next step, or infinity if nothing is under way. */
  default double nextTime() {
    return Double.POSITIVE_INFINITY;
  }

  /** Does what is due at {@link #nextTime}. */
  default void step() {}
}
