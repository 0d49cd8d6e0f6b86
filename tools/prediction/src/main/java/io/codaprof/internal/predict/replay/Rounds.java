package io.codaprof.internal.predict.replay;

import io.codaprof.internal.trace.TraceEvent;
import java.util.function.IntFunction;

/**
 * One rank's part in a collective, as rounds of at most one send and one receive. They are made as
 * they are needed, since thousands of ranks may each have thousands.
 */
record Rounds(int count, IntFunction<Round> round) {
  static final int NOBODY = -1;

  /** Peers are places in the group. */
  record Round(int to, long bytes, int from) {}

  private static final Round IDLE = new Round(NOBODY, 0, NOBODY);

  static Rounds of(TraceEvent.Collective collective) {
    int size = collective.group().size();
    int own = collective.group().place();
    long bytes = collective.bytes();
    return switch (collective.operation()) {
      case BARRIER, ALLGATHER -> bruck(collective);
      case BROADCAST, SCATTER -> tree(collective, false);
      case REDUCE, GATHER -> tree(collective, true);
      case SCATTERV, GATHERV -> linear(collective);
      case ALLTOALL, REDUCE_SCATTER -> pairwise(collective);
      case ALLREDUCE ->
          Integer.bitCount(size) == 1
              ? new Rounds(levels(size), i -> new Round(own ^ (1 << i), bytes, own ^ (1 << i)))
              : tree(collective, true).then(tree(collective, false));
      case SCAN ->
          new Rounds(
              levels(size),
              i -> new Round(within(own + (1 << i), size), bytes, within(own - (1 << i), size)));
    };
  }

  /** A binomial tree, which serves the largest subtree first and hears from it last. */
  private static Rounds tree(TraceEvent.Collective collective, boolean towardsRoot) {
    int size = collective.group().size();
    int root = collective.root();
    int own = Math.floorMod(collective.group().place() - root, size);
    boolean pieces =
        collective.operation() == TraceEvent.Operation.SCATTER
            || collective.operation() == TraceEvent.Operation.GATHER;
    int levels = levels(size);
    return new Rounds(
        levels,
        i -> {
          int span = 1 << (towardsRoot ? i : levels - 1 - i);
          int child = own | span;
          if (own % span != 0 || child >= size) {
            return IDLE;
          }
          int peer = ((own ^ span) + root) % size;
          long bytes = collective.bytes() * (pieces ? Math.min(span, size - child) : 1);
          return (own == child) == towardsRoot
              ? new Round(peer, bytes, NOBODY)
              : new Round(NOBODY, 0, peer);
        });
  }

  /** Each round doubles the pieces that a rank has. Without pieces it is a barrier. */
  private static Rounds bruck(TraceEvent.Collective collective) {
    int size = collective.group().size();
    int own = collective.group().place();
    return new Rounds(
        levels(size),
        i -> {
          int span = 1 << i;
          int pieces = Math.min(span, size - span);
          long bytes = collective.sizes().length == 0 ? pieces * collective.bytes() : 0;
          for (int piece = 0; piece < pieces && collective.sizes().length > 0; piece++) {
            bytes += collective.sizes()[(own + piece) % size];
          }
          return new Round(Math.floorMod(own - span, size), bytes, (own + span) % size);
        });
  }

  private static Rounds pairwise(TraceEvent.Collective collective) {
    int size = collective.group().size();
    int own = collective.group().place();
    return new Rounds(
        size - 1,
        i -> {
          int to = (own + i + 1) % size;
          return new Round(to, pieceOf(collective, to), Math.floorMod(own - i - 1, size));
        });
  }

  /** Only the root knows the pieces, so it deals with each rank in turn. */
  private static Rounds linear(TraceEvent.Collective collective) {
    int root = collective.root();
    int own = collective.group().place();
    boolean sends = (own == root) == (collective.operation() == TraceEvent.Operation.SCATTERV);
    return new Rounds(
        own == root ? collective.group().size() - 1 : 1,
        i -> {
          int peer = own != root ? root : i < root ? i : i + 1;
          return sends
              ? new Round(peer, pieceOf(collective, own == root ? peer : own), NOBODY)
              : new Round(NOBODY, 0, peer);
        });
  }

  private Rounds then(Rounds next) {
    return new Rounds(
        count + next.count, i -> i < count ? round.apply(i) : next.round.apply(i - count));
  }

  private static long pieceOf(TraceEvent.Collective collective, int member) {
    return collective.sizes().length == 0 ? collective.bytes() : collective.sizes()[member];
  }

  private static int within(int place, int size) {
    return place >= 0 && place < size ? place : NOBODY;
  }

  private static int levels(int size) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(size - 1);
  }
}
