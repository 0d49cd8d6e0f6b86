package io.codaprof.internal.traces.timeline;

import io.codaprof.internal.analysis.Activity;
import java.util.List;

/**
 * A node of a tree over time, as its parent describes it.
 *
 * @param offset of the record with its children, or for a leaf with its entries
 * @param entries the offset of a leaf's entries, or of those that sum up all below the node
 * @param sums nanoseconds for each activity; of messages, the first is their number
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a query reads many.
record IndexNode(long start, long end, long offset, long entries, long[] sums) {
  static final int SUMS = Activity.values().length;

  /** In place of {@code entries}, if there is no summary. */
  static final long NONE = 0;

  boolean isLeaf() {
    return offset == entries;
  }

  IndexNode[] children(IndexFile file) throws DamagedIndexException {
    NumberBuffer in = new NumberBuffer(file.record(offset));
    IndexNode[] children = new IndexNode[(int) in.next()];
    for (int child = 0; child < children.length; child++) {
      long from = start + in.next();
      children[child] = new IndexNode(from, from + in.next(), in.next(), in.next(), new long[SUMS]);
      for (int sum = 0; sum < SUMS; sum++) {
        children[child].sums[sum] = in.next();
      }
    }
    return children;
  }

  static byte[] encode(List<IndexNode> children, long parentStart) {
    NumberBuffer out = new NumberBuffer().add(children.size());
    for (IndexNode child : children) {
      out.add(child.start - parentStart).add(child.end - child.start);
      out.add(child.offset).add(child.entries);
      for (long sum : child.sums) {
        out.add(sum);
      }
    }
    return out.take();
  }
}
