package io.codaprof.internal.sampling;

/** When the collector stopped the JVM, in a fixed number of bins that widen. Thread-safe. */
final class PauseHistory {
  private static final int BINS = 512;

  private final long start;
  private final long[] paused = new long[BINS];
  private long binNanos = 1 << 22;

  PauseHistory(long start) {
    this.start = start;
  }

  /** A pause has ended about now. */
  synchronized void add(long now, long nanos) {
    long end = now - start;
    while (end >= BINS * binNanos) {
      for (int bin = 0; bin < BINS; bin++) {
        paused[bin] = bin < BINS / 2 ? paused[2 * bin] + paused[2 * bin + 1] : 0;
      }
      binNanos *= 2;
    }
    for (long from = Math.max(0, end - nanos); from < end; ) {
      int bin = (int) (from / binNanos);
      long to = Math.min(end, (bin + 1) * binNanos);
      paused[bin] += to - from;
      from = to;
    }
  }

  synchronized double nanosUntil(long time) {
    double bins = (double) (time - start) / binNanos;
    double nanos = 0;
    for (int bin = 0; bin < BINS && bin < bins; bin++) {
      nanos += bin + 1 <= bins ? paused[bin] : paused[bin] * (bins - bin);
    }
    return nanos;
  }
}
