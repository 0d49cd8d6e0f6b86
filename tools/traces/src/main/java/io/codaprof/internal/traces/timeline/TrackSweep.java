package io.codaprof.internal.traces.timeline;

import org.jspecify.annotations.Nullable;

/**
 * Divides a track's time exactly among bins. It opens only the nodes that an edge cuts, so its cost
 * follows the number of bins and not that of the events.
 */
final class TrackSweep {
  interface Sink {
    /** A visit counts in the bin in which it begins. */
    void add(int bin, int path, long nanos, long visits);

    /** Offers several stretches as nanoseconds by activity. Returns false to get their paths. */
    default boolean addSums(int bin, long[] sums) {
      return false;
    }
  }

  private final IndexFile file;
  private final long[] edges;
  private final long end;
  private final Sink sink;
  private int bin;

  private TrackSweep(IndexFile file, long[] edges, Sink sink) {
    this.file = file;
    this.edges = edges;
    this.end = edges[edges.length - 1];
    this.sink = sink;
  }

  /** Bin i lasts from {@code edges[i]} to just before {@code edges[i + 1]}. */
  static void run(IndexFile file, @Nullable IndexNode root, long[] edges, Sink sink)
      throws DamagedIndexException {
    if (root != null) {
      new TrackSweep(file, edges, sink).visit(root);
    }
  }

  private void visit(IndexNode node) throws DamagedIndexException {
    if (node.end() < edges[0] || node.start() >= end) {
      return;
    }
    advanceTo(node.start());
    if (node.start() >= edges[bin] && node.end() < edges[bin + 1]) {
      if (!sink.addSums(bin, node.sums())) {
        addWhole(new NumberBuffer(file.record(node.entries())));
      }
    } else if (node.isLeaf()) {
      divide(new NumberBuffer(file.record(node.entries())), node.start());
    } else {
      for (IndexNode child : node.children(file)) {
        visit(child);
      }
    }
  }

  private void addWhole(NumberBuffer entries) {
    while (entries.hasNext()) {
      int path = (int) entries.next() - 1;
      long nanos = entries.next();
      long visits = entries.next();
      if (path != TrackWriter.GAP) {
        sink.add(bin, path, nanos, visits);
      }
    }
  }

  private void divide(NumberBuffer entries, long start) {
    long time = start;
    while (entries.hasNext() && time < end) {
      int path = (int) entries.next() - 1;
      long from = Math.max(time, edges[0]);
      boolean begins = from == time;
      time += entries.next();
      long visits = entries.next();
      if (path == TrackWriter.GAP || (!begins && time <= from)) {
        continue;
      }
      do {
        advanceTo(from);
        long to = Math.min(time, edges[bin + 1]);
        sink.add(bin, path, to - from, begins ? visits : 0);
        begins = false;
        from = to;
      } while (from < time && from < end);
    }
  }

  private void advanceTo(long time) {
    while (time >= edges[bin + 1]) {
      bin++;
    }
  }
}
