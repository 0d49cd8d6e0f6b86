package io.codaprof.internal.analysis;

import java.util.stream.DoubleStream;

/** The middle of some values. */
public final class Median {
  private Median() {}

  /** Of an even number of values the mean of the middle two, and 0 of none. */
  public static double of(double[] values) {
    double[] sorted = DoubleStream.of(values).sorted().toArray();
    int count = sorted.length;
    return count == 0 ? 0 : (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  }
}
