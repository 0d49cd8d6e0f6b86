package io.codaprof.internal.traces.timeline;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a tree from its leaves upwards, and holds one unfinished node for each level. */
final class IndexTreeWriter {
  private static final int LEAF_ENTRIES = 64;
  private static final int CHILDREN = 16;

  private record Level(List<IndexNode> nodes, NumberBuffer entries) {}

  private final IndexWriter out;
  private final @Nullable PathTimes summary;
  private final List<Level> levels = new ArrayList<>();
  private final NumberBuffer leaf = new NumberBuffer();
  private long[] sums = new long[IndexNode.SUMS];
  private long start = Long.MAX_VALUE;
  private long end;
  private int count;

  /** With a summary, which trees may share as scratch space, each node gets its flat profile. */
  IndexTreeWriter(IndexWriter out, @Nullable PathTimes summary) {
    this.out = out;
    this.summary = summary;
  }

  /** Takes the numbers of the next entry, which {@link #added} then completes. */
  NumberBuffer entry() {
    return leaf;
  }

  void added(long from, long to, int sum, long amount) throws IOException {
    start = Math.min(start, from);
    end = Math.max(end, to);
    sums[sum] += amount;
    if (++count == LEAF_ENTRIES) {
      closeLeaf();
    }
  }

  /** Returns the root, or null if nothing was added. */
  @Nullable IndexNode finish() throws IOException {
    if (count > 0) {
      closeLeaf();
    }
    for (int level = 0; level < levels.size(); level++) {
      List<IndexNode> nodes = levels.get(level).nodes;
      if (level == levels.size() - 1 && nodes.size() == 1) {
        return nodes.get(0);
      }
      if (!nodes.isEmpty()) {
        closeNode(level);
      }
    }
    return null;
  }

  private void closeLeaf() throws IOException {
    byte[] entries = leaf.take();
    long offset = out.append(entries);
    add(0, new IndexNode(start, end, offset, offset, sums), entries);
    sums = new long[IndexNode.SUMS];
    start = Long.MAX_VALUE;
    end = 0;
    count = 0;
  }

  private void add(int level, IndexNode node, byte[] entries) throws IOException {
    if (level == levels.size()) {
      levels.add(new Level(new ArrayList<>(), new NumberBuffer()));
    }
    Level open = levels.get(level);
    open.nodes.add(node);
    if (summary != null) {
      open.entries.addAll(entries);
    }
    if (open.nodes.size() == CHILDREN) {
      closeNode(level);
    }
  }

  private void closeNode(int level) throws IOException {
    Level open = levels.get(level);
    long first = Long.MAX_VALUE;
    long last = 0;
    long[] total = new long[IndexNode.SUMS];
    for (IndexNode child : open.nodes) {
      first = Math.min(first, child.start());
      last = Math.max(last, child.end());
      for (int sum = 0; sum < total.length; sum++) {
        total[sum] += child.sums()[sum];
      }
    }
    long offset = out.append(IndexNode.encode(open.nodes, first));
    open.nodes.clear();
    byte[] merged = summary == null ? new byte[0] : summary.merge(open.entries.take());
    long entries = summary == null ? IndexNode.NONE : out.append(merged);
    add(level + 1, new IndexNode(first, last, offset, entries, total), merged);
  }
}
