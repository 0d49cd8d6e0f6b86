package io.codaprof.internal.predict.links;

import java.util.Arrays;

/** One direction of a cable, which serves packets as they come and notes when it was busy. */
final class Link {
  private static final int BINS = 128;

  final int from;
  final int to;
  double freeAt;
  double busy;
  long bytes;

  /** The busy seconds in each stretch of time. The stretches double to hold a longer run. */
  private final double[] bins = new double[BINS];

  private double binSeconds = binSecondsFor(0);

  Link(int from, int to) {
    this.from = from;
    this.to = to;
  }

  /** The shortest bins that cover so long a run. */
  static double binSecondsFor(double seconds) {
    double width = 1e-12;
    while (width * BINS < seconds) {
      width *= 2;
    }
    return width;
  }

  /** Returns when the packet begins to pass. */
  double reserve(double now, long size, double seconds) {
    double start = Math.max(now, freeAt);
    freeAt = start + seconds;
    busy += seconds;
    bytes += size;
    cover(freeAt);
    for (int bin = (int) (start / binSeconds); bin < BINS && bin * binSeconds < freeAt; bin++) {
      bins[bin] += Math.min(freeAt, (bin + 1) * binSeconds) - Math.max(start, bin * binSeconds);
    }
    return start;
  }

  /** The busy share of each bin of a run that ends no sooner than the last packet. */
  double[] shares(double seconds) {
    cover(seconds);
    double[] shares = new double[Math.min(BINS, (int) Math.ceil(seconds / binSeconds))];
    for (int bin = 0; bin < shares.length; bin++) {
      double length = Math.min(binSeconds, seconds - bin * binSeconds);
      shares[bin] = length > 0 ? Math.min(1, bins[bin] / length) : 0;
    }
    return shares;
  }

  private void cover(double seconds) {
    for (; binSeconds * BINS < seconds; binSeconds *= 2) {
      for (int bin = 0; bin < BINS / 2; bin++) {
        bins[bin] = bins[2 * bin] + bins[2 * bin + 1];
      }
      Arrays.fill(bins, BINS / 2, BINS, 0);
    }
  }
}
