package io.codaprof.internal.meter;

import java.util.Arrays;

/** Nanoseconds and visits by node, with a list of the nodes that have any. Not thread-safe. */
final class NodeTotals {
  long[] nanos = {};
  long[] visits = {};

  /** The first {@link #count} are the nodes, in the order of their first use. */
  int[] nodes = {};

  int count;
  private boolean[] listed = {};

  void add(int node, long moreNanos, long moreVisits) {
    if (node >= listed.length) {
      int length = 2 * node + 16;
      nanos = Arrays.copyOf(nanos, length);
      visits = Arrays.copyOf(visits, length);
      nodes = Arrays.copyOf(nodes, length);
      listed = Arrays.copyOf(listed, length);
    }
    if (!listed[node]) {
      listed[node] = true;
      nodes[count++] = node;
    }
    nanos[node] += moreNanos;
    visits[node] += moreVisits;
  }

  void clear() {
    for (; count > 0; count--) {
      int node = nodes[count - 1];
      listed[node] = false;
      nanos[node] = 0;
      visits[node] = 0;
    }
  }
}
