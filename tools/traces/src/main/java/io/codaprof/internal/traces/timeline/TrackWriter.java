package io.codaprof.internal.traces.timeline;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes a track: stretches of time that follow each other, each in one call path or a gap. An
 * entry is the path plus one, the nanoseconds, and the visits that begin with it. Pauses and their
 * like are tracks with the single path 0.
 */
final class TrackWriter {
  static final int GAP = -1;

  private final IndexTreeWriter tree;
  private long time = -1;

  TrackWriter(IndexWriter out, PathTimes scratch) {
    tree = new IndexTreeWriter(out, scratch);
  }

  /** What overlaps an earlier stretch is cut off. */
  void add(int path, int activity, long from, long to, boolean visit) throws IOException {
    if (time >= 0 && from > time) {
      tree.entry().add(GAP + 1).add(from - time).add(0);
      tree.added(time, from, 0, 0);
    }
    long start = Math.max(0, Math.max(from, time));
    time = Math.max(start, to);
    tree.entry().add(path + 1L).add(time - start).add(visit ? 1 : 0);
    tree.added(start, time, activity, time - start);
  }

  void mark(long from, long to) throws IOException {
    add(0, 0, from, to, false);
  }

  @Nullable IndexNode finish() throws IOException {
    return tree.finish();
  }
}
