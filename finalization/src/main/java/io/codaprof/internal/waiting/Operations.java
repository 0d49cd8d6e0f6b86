package io.codaprof.internal.waiting;

/** Numbers for the operations that one rank begins and another may wait for. Ranks are world's. */
public final class Operations {
  public static final int ANY_RANK = -1;

  /** Stands for a collective of all ranks. Those are counted, and need no number of their own. */
  public static final int OF_ALL_RANKS = 3;

  private Operations() {}

  public static int sendTo(int rank) {
    return rank << 2;
  }

  public static int receiveFrom(int rank) {
    return rank << 2 | 1;
  }

  /** A collective of some ranks, by a hash of its communicator and its place among that one's. */
  public static int collective(int communicator, long number) {
    return (communicator * 0x9E3779B1 + (int) number) << 2 | 2;
  }
}
