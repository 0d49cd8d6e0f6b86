package io.codaprof.internal.predict.machine;

import io.codaprof.internal.predict.network.Network;
import java.io.IOException;

/**
 * A machine on which each rank has a core of its own.
 *
 * @param overhead the seconds that a core spends on each message that it sends or receives
 * @param eagerLimit the largest message that leaves before its receive is posted, or -1 for none
 */
public record Machine(
    String name, Processors processors, double overhead, long eagerLimit, Wiring wiring) {
  /** Makes the idle network of one replay. */
  public interface Wiring {
    /** Throws, with a message for the user, if the machine has no room for so many ranks. */
    Network connect(int ranks) throws IOException;
  }

  public Machine with(Wiring other) {
    return new Machine(name, processors, overhead, eagerLimit, other);
  }
}
