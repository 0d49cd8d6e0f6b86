package io.codaprof.internal.predict.links;

import java.util.Arrays;

/** When a link was busy. */
final class LinkHistory {
  private static final int BINS = 128;

  /** The busy seconds in each stretch of time. The stretches double to hold a longer run. */
  private final double[] bins = new double[BINS];

  private double binSeconds = binSecondsFor(0);

  /** The shortest bins that cover so long a run. */
  static double binSecondsFor(double seconds) {
    double width = 1e-12;
    while (width * BINS < seconds) {
      width *= 2;
    }
    return width;
  }

  void add(double start, double end) {
    cover(end);
    for (int bin = (int) (start / binSeconds); bin < BINS && bin * binSeconds < end; bin++) {
      bins[bin] += Math.min(end, (bin + 1) * binSeconds) - Math.max(start, bin * binSeconds);
    }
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
