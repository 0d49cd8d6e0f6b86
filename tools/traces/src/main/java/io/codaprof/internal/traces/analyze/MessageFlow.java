package io.codaprof.internal.traces.analyze;

import java.util.BitSet;
import java.util.Optional;

/** Tells a pipeline: messages go one way, and ranks wait for work that they have yet to begin. */
final class MessageFlow {
  private static final double ONE_WAY = 0.9;

  private static final class Direction {
    final BitSet senders = new BitSet();
    final BitSet receivers = new BitSet();
    long messages;
  }

  private final Direction up = new Direction();
  private final Direction down = new Direction();
  private double ofWorkNotBegun;
  private double ofLongerWork;

  void message(int sender, int receiver) {
    Direction direction = receiver > sender ? up : down;
    direction.senders.set(sender);
    direction.receivers.set(receiver);
    direction.messages++;
  }

  /** Counts direct delay costs, by whether the waiting thread had done any of the same work. */
  void delayed(double nanos, boolean waiterHadBegun) {
    ofLongerWork += waiterHadBegun ? nanos : 0;
    ofWorkNotBegun += waiterHadBegun ? 0 : nanos;
  }

  /** Its direction, if the run is one. */
  Optional<String> pipeline(int ranks) {
    boolean upwards = up.messages > down.messages;
    Direction main = upwards ? up : down;
    return ofWorkNotBegun > ofLongerWork
            && main.messages >= ONE_WAY * (up.messages + down.messages)
            && main.senders.cardinality() >= ranks - 1
            && main.receivers.cardinality() >= ranks - 1
        ? Optional.of(upwards ? "up" : "down")
        : Optional.empty();
  }
}
