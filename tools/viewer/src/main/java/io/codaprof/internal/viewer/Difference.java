package io.codaprof.internal.viewer;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/** The values of a metric in B less those in A. */
record Difference(MetricValues a, MetricValues b) implements MetricValues {
  @Override
  public RowMerge merge() {
    return RowMerge.SUM;
  }

  @Override
  public double[] totals() throws IOException {
    return less(b.totals(), a.totals());
  }

  @Override
  public double[] locations(BitSet paths) throws IOException {
    return less(b.locations(paths), a.locations(paths));
  }

  @Override
  public double[] row(int path) throws IOException {
    return less(b.row(path), a.row(path));
  }

  @Override
  public BitSet occupied() throws IOException {
    BitSet either = a.occupied();
    either.or(b.occupied());
    return either;
  }

  private static double[] less(double[] after, double[] before) {
    Arrays.setAll(after, i -> after[i] - before[i]);
    return after;
  }
}
