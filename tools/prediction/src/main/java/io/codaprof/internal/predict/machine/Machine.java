package io.codaprof.internal.predict.machine;

import io.codaprof.internal.predict.links.LinkNetwork;
import io.codaprof.internal.predict.network.Line;
import io.codaprof.internal.predict.network.Network;
import java.io.IOException;

/**
 * A machine on which each rank has cores of its own.
 *
 * @param overhead the seconds that a core spends on each message that it sends or receives
 * @param eagerLimit the largest message that leaves before its receive is posted, or -1 for none
 * @param coresPerRank at least 1, or {@link #TRACED_CORES}
 */
public record Machine(
    String name,
    Processors processors,
    double overhead,
    long eagerLimit,
    Wiring wiring,
    int coresPerRank) {
  /** The ranks have the cores of the traced run, and share them as they did there. */
  public static final int TRACED_CORES = 0;

  /** Makes the idle network of one replay. */
  public interface Wiring {
    /** Throws, with a message for the user, if the machine has no room for so many ranks. */
    Network connect(int ranks) throws IOException;

    /** What a message costs without a cable, and so the CPU time that a transfer stands for. */
    default Line withinNode() {
      return new Line(0, Double.POSITIVE_INFINITY);
    }
  }

  /** With one core for each rank. */
  public Machine(
      String name, Processors processors, double overhead, long eagerLimit, Wiring wiring) {
    this(name, processors, overhead, eagerLimit, wiring, 1);
  }

  public Machine withCores(int perRank) {
    return new Machine(name, processors, overhead, eagerLimit, wiring, perRank);
  }

  /** The same, with links that note when they are busy. */
  public Machine withLinkHistory() {
    Wiring noting =
        new Wiring() {
          @Override
          public Network connect(int ranks) throws IOException {
            return LinkNetwork.withHistory(wiring.connect(ranks));
          }

          @Override
          public Line withinNode() {
            return wiring.withinNode();
          }
        };
    return new Machine(name, processors, overhead, eagerLimit, noting, coresPerRank);
  }
}
