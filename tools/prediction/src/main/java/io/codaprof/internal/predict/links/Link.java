package io.codaprof.internal.predict.links;

import org.jspecify.annotations.Nullable;

/** One direction of a cable, which serves packets as they come. */
final class Link {
  final int from;
  final int to;
  final @Nullable LinkHistory history;
  double freeAt;
  double busy;
  long bytes;

  Link(int from, int to, @Nullable LinkHistory history) {
    this.from = from;
    this.to = to;
    this.history = history;
  }

  /** Returns when the packet begins to pass. */
  double reserve(double now, long size, double seconds) {
    double start = Math.max(now, freeAt);
    freeAt = start + seconds;
    busy += seconds;
    bytes += size;
    if (history != null) {
      history.add(start, freeAt);
    }
    return start;
  }
}
