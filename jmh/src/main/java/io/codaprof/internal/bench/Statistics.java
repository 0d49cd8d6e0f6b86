package io.codaprof.internal.bench;

import java.util.List;

/** Summaries of repeated measurements. */
final class Statistics {
  private Statistics() {}

  static double median(List<Double> samples) {
    List<Double> sorted = samples.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }
}
