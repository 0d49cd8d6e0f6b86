package io.codaprof.internal.systemtree;

/**
 * Processes with evenly spaced, ascending ranks and the same number of locations.
 *
 * @param stride the distance between ranks; always 0 in a run of one, so that like runs are equal
 */
record ProcessRun(long firstRank, int count, int stride, int locations) {
  /** Leaves room for the number of processes in an int. */
  static final int MAX_RANK = Integer.MAX_VALUE - 1;

  ProcessRun {
    stride = count == 1 ? 0 : stride;
  }

  long rank(int index) {
    return firstRank + (long) index * stride;
  }

  long lastRank() {
    return rank(count - 1);
  }

  /** How many of the run's ranks are lower than the given one. */
  int countBelow(long rank) {
    if (rank <= firstRank) {
      return 0;
    }
    return rank > lastRank() ? count : (int) ((rank - firstRank - 1) / stride + 1);
  }

  boolean contains(long rank) {
    int index = countBelow(rank);
    return index < count && rank(index) == rank;
  }

  ProcessRun slice(int from, int to) {
    return to - from == count ? this : new ProcessRun(rank(from), to - from, stride, locations);
  }

  long elementCount() {
    return count * (1L + locations);
  }
}
