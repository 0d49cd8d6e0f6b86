package io.codaprof.internal.systemtree;

import java.util.Arrays;
import java.util.List;

/**
 * Counts the locations below a rank on n progressions of one stride, in O(log² n) steps.
 *
 * <p>Write the ranks in rows as long as the stride. A progression is then part of a column: an
 * endless ray from its first rank, less a ray from just past its last. A ray that starts below a
 * rank has one member for each row from its own up to that rank's, and one more if its column lies
 * further left. Prefix sums give the first term, and a Fenwick tree of sorted columns the second.
 */
final class StrideGroup {
  final List<ProcessRun> progressions;
  private final int stride;

  /** For each ray, ascending: its first rank, then its number, packed by {@link #pack}. */
  private final long[] rays;

  // Prefix sums over the rays. They may wrap around; the results, which fit, are still exact.
  private final long[] weights;
  private final long[] weightedRows;

  // Fenwick node i covers the lowestOneBit(i) rays before ray i. Stride 1 has no use for them.
  private final long[][] columns;
  private final long[][] columnWeights;

  StrideGroup(int stride, List<ProcessRun> progressions) {
    this.stride = stride;
    this.progressions = progressions;
    rays = new long[2 * progressions.size()];
    for (int i = 0; i < progressions.size(); i++) {
      ProcessRun progression = progressions.get(i);
      rays[2 * i] = pack(progression.firstRank(), 2 * i);
      rays[2 * i + 1] = pack(progression.lastRank() + stride, 2 * i + 1);
    }
    // One progression is the usual case, and on JDK 25 the first sort has to link a lambda.
    if (progressions.size() > 1) {
      Arrays.sort(rays);
    }
    weights = new long[rays.length + 1];
    weightedRows = new long[rays.length + 1];
    for (int i = 0; i < rays.length; i++) {
      weights[i + 1] = weights[i] + weight(rays[i]);
      weightedRows[i + 1] = weightedRows[i] + weight(rays[i]) * (key(rays[i]) / stride);
    }
    columns = new long[stride == 1 ? 0 : rays.length + 1][];
    columnWeights = new long[columns.length][];
    for (int node = 1; node < columns.length; node++) {
      buildFenwickNode(node);
    }
  }

  private void buildFenwickNode(int node) {
    long[] sorted = Arrays.copyOfRange(rays, node - Integer.lowestOneBit(node), node);
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = pack(key(sorted[i]) % stride, number(sorted[i]));
    }
    Arrays.sort(sorted);
    long[] sums = new long[sorted.length + 1];
    for (int i = 0; i < sorted.length; i++) {
      sums[i + 1] = sums[i] + weight(sorted[i]);
    }
    columns[node] = sorted;
    columnWeights[node] = sums;
  }

  long locationsBelow(long rank) {
    int started = countBelow(rays, rank);
    long locations = rank / stride * weights[started] - weightedRows[started];
    if (stride > 1) {
      long column = rank % stride;
      for (int node = started; node > 0; node -= Integer.lowestOneBit(node)) {
        locations += columnWeights[node][countBelow(columns[node], column)];
      }
    }
    return locations;
  }

  /** Even rays start a progression, and odd ones cancel it. */
  private long weight(long ray) {
    int locations = progressions.get(number(ray) / 2).locations();
    return number(ray) % 2 == 0 ? locations : -locations;
  }

  private static int countBelow(long[] sorted, long key) {
    int found = Arrays.binarySearch(sorted, pack(key, 0));
    return found >= 0 ? found : -found - 1;
  }

  /** A key below 2^32 and a ray's number in one long that sorts by the key. */
  private static long pack(long key, int number) {
    return key << 31 | number;
  }

  private static long key(long packed) {
    return packed >> 31;
  }

  private static int number(long packed) {
    return (int) (packed & Integer.MAX_VALUE);
  }
}
