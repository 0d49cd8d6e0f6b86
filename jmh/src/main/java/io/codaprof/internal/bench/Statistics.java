package io.codaprof.internal.bench;

import java.util.List;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Summaries of repeated measurements. */
final class Statistics {
  private Statistics() {}

  static double median(List<Double> samples) {
    return new Median().evaluate(samples.stream().mapToDouble(Double::doubleValue).toArray());
  }
}
