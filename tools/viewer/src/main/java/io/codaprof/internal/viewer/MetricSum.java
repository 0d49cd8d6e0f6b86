package io.codaprof.internal.viewer;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** The sum of summed metrics, of which there is at least one, less some parts of them. */
record MetricSum(List<MetricValues> terms, List<MetricValues> less) implements MetricValues {
  /** The relative error that sums of doubles may have gathered. */
  private static final double ROUNDING = 1e-12;

  private interface Reading {
    double[] of(MetricValues term) throws IOException;
  }

  @Override
  public RowMerge merge() {
    return RowMerge.SUM;
  }

  @Override
  public double[] totals() throws IOException {
    return sum(MetricValues::totals);
  }

  @Override
  public double[] locations(BitSet paths) throws IOException {
    return sum(term -> term.locations(paths));
  }

  @Override
  public double[] row(int path) throws IOException {
    return sum(term -> term.row(path));
  }

  @Override
  public BitSet occupied() throws IOException {
    BitSet any = new BitSet();
    for (MetricValues term : terms) {
      any.or(term.occupied());
    }
    return any;
  }

  private double[] sum(Reading reading) throws IOException {
    double[] sum = reading.of(terms.get(0));
    for (MetricValues term : terms.subList(1, terms.size())) {
      RowMerge.SUM.rows(sum, reading.of(term));
    }
    for (MetricValues part : less) {
      double[] taken = reading.of(part);
      for (int i = 0; i < sum.length; i++) {
        double rest = sum[i] - taken[i];
        sum[i] = Math.abs(rest) < ROUNDING * Math.abs(sum[i]) ? 0 : rest;
      }
    }
    return sum;
  }
}
