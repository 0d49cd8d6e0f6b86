package io.codaprof.internal.systemtree;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Answers questions about ranks from their progressions, which it groups by stride. */
final class RankIndex {
  /** The groups of progressions, by ascending stride. */
  private final List<StrideGroup> groups = new ArrayList<>();

  /** Takes the list over, and reorders it. */
  RankIndex(List<ProcessRun> progressions) {
    progressions.sort(new ByStrideAndColumn());
    int start = 0;
    for (int end = 1; end <= progressions.size(); end++) {
      int stride = strideOf(progressions.get(start));
      if (end == progressions.size() || strideOf(progressions.get(end)) != stride) {
        groups.add(new StrideGroup(stride, progressions.subList(start, end)));
        start = end;
      }
    }
  }

  long locationsBelow(long rank) {
    long locations = 0;
    for (StrideGroup group : groups) {
      locations += group.locationsBelow(rank);
    }
    return locations;
  }

  /** A rank that two progressions share, or -1. */
  long repeatedRank() {
    long rank = -1;
    for (int i = 0; rank < 0 && i < groups.size(); i++) {
      rank = repeatedWithin(groups.get(i));
    }
    for (int i = 0; rank < 0 && i < groups.size(); i++) {
      for (int j = i + 1; rank < 0 && j < groups.size(); j++) {
        rank = shared(groups.get(i), groups.get(j));
      }
    }
    return rank;
  }

  /** The order puts progressions that could meet next to each other. */
  private static long repeatedWithin(StrideGroup group) {
    for (int i = 1; i < group.progressions.size(); i++) {
      long rank = group.progressions.get(i).firstRank();
      if (group.progressions.get(i - 1).contains(rank)) {
        return rank;
      }
    }
    return -1;
  }

  private static long shared(StrideGroup finer, StrideGroup coarser) {
    for (ProcessRun a : finer.progressions) {
      if (coarser.locationsBelow(a.lastRank() + 1) != coarser.locationsBelow(a.firstRank())) {
        for (ProcessRun b : coarser.progressions) {
          long rank = shared(a, b);
          if (rank >= 0) {
            return rank;
          }
        }
      }
    }
    return -1;
  }

  /** Solves for the first step along b that lands on a, by the Chinese remainder theorem. */
  private static long shared(ProcessRun a, ProcessRun b) {
    int skipped = b.countBelow(a.firstRank());
    if (skipped == b.count() || b.rank(skipped) > a.lastRank()) {
      return -1;
    }
    long distance = a.firstRank() - b.rank(skipped);
    long divisor = greatestCommonDivisor(strideOf(a), b.stride());
    if (distance % divisor != 0) {
      return -1;
    }
    long period = strideOf(a) / divisor;
    long inverse =
        BigInteger.valueOf(b.stride() / divisor).modInverse(BigInteger.valueOf(period)).longValue();
    long rank = b.rank(skipped) + Math.floorMod(distance / divisor * inverse, period) * b.stride();
    return rank <= Math.min(a.lastRank(), b.lastRank()) ? rank : -1;
  }

  private static long greatestCommonDivisor(long a, long b) {
    return b == 0 ? a : greatestCommonDivisor(b, a % b);
  }

  /** A single rank goes with the unbroken ranges. */
  private static int strideOf(ProcessRun progression) {
    return Math.max(progression.stride(), 1);
  }

  private static final class ByStrideAndColumn implements Comparator<ProcessRun> {
    @Override
    public int compare(ProcessRun a, ProcessRun b) {
      int stride = strideOf(a);
      int order = Integer.compare(stride, strideOf(b));
      if (order == 0 && stride > 1) {
        order = Long.compare(a.firstRank() % stride, b.firstRank() % stride);
      }
      return order != 0 ? order : Long.compare(a.firstRank(), b.firstRank());
    }
  }
}
