package io.codaprof.internal.unification;

import java.io.IOException;
import java.util.function.IntFunction;

/**
 * The schedule of every exchange. In round k, each rank whose lowest set bit is k sends to the rank
 * without that bit, so a subtree is a range of ranks that starts at its root.
 */
public final class Binomial {
  private Binomial() {}

  /** The parent of any rank but 0. */
  public static int parent(int rank) {
    return rank & (rank - 1);
  }

  /** The children in ascending order; child k sends in round k. */
  public static int[] children(int rank, int size) {
    int count = Math.min(Integer.numberOfTrailingZeros(rank), rounds(size - rank));
    int[] children = new int[count];
    for (int round = 0; round < count; round++) {
      children[round] = rank + (1 << round);
    }
    return children;
  }

  /** How many rounds a reduction takes: ceil(log2 size). */
  public static int rounds(int size) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(size - 1);
  }

  /**
   * Plays all ranks of a reduction on this thread, with the encodings and merges that real ranks
   * would do. At most one partial result per round is alive.
   *
   * @param contribution called once for each rank, in ascending order
   */
  public static <T> T reduce(int size, IntFunction<T> contribution, Reduction<T> reduction)
      throws IOException {
    if (size < 1) {
      throw new IllegalArgumentException("a reduction needs at least one rank, not " + size);
    }
    return subtree(0, size, contribution, reduction);
  }

  private static <T> T subtree(
      int rank, int size, IntFunction<T> contribution, Reduction<T> reduction) throws IOException {
    T result = contribution.apply(rank);
    for (int child : children(rank, size)) {
      byte[] message = reduction.encode(subtree(child, size, contribution, reduction));
      result = reduction.merge(result, reduction.decode(message));
    }
    return result;
  }
}
