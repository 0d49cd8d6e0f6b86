package io.codaprof.internal.viewer;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/** The share of a summed metric that lies on certain call paths. */
record MetricPart(MetricValues whole, BitSet members) implements MetricValues {
  @Override
  public RowMerge merge() {
    return RowMerge.SUM;
  }

  @Override
  public double[] totals() throws IOException {
    double[] totals = whole.totals();
    Arrays.setAll(totals, path -> members.get(path) ? totals[path] : 0);
    return totals;
  }

  @Override
  public double[] locations(BitSet paths) throws IOException {
    return whole.locations(within(paths));
  }

  @Override
  public double[] row(int path) throws IOException {
    double[] row = whole.row(path);
    return members.get(path) ? row : new double[row.length];
  }

  @Override
  public BitSet occupied() throws IOException {
    return within(whole.occupied());
  }

  private BitSet within(BitSet paths) {
    BitSet both = (BitSet) paths.clone();
    both.and(members);
    return both;
  }
}
