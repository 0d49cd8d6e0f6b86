package io.codaprof.internal.meter;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.RegionTable;
import io.codaprof.internal.record.ThresholdSamples;
import java.util.concurrent.atomic.AtomicLong;

/** Adds up an event's rises, and charges a sample for each multiple of a threshold. Thread-safe. */
final class ThresholdSampler {

  private final double threshold;
  private final int region;
  private final AtomicLong totalBits = new AtomicLong();

  ThresholdSampler(RegionTable regions, String event, double threshold) {
    if (!(threshold > 0) || Double.isInfinite(threshold)) {
      throw new IllegalArgumentException(
          "The threshold of '" + event + "' is " + threshold + ". Use a finite number above 0.");
    }

    this.threshold = threshold;
    region = regions.define(RegionDef.sample(event, threshold));
  }

  /**
   * Returns the sum of all rises if this one has passed a multiple, and otherwise NaN.
   *
   * @param recorder whose current call path gets the samples
   */
  double grow(double amount, Recorder recorder) {
    if (!(amount > 0) || Double.isInfinite(amount)) {
      return Double.NaN;
    }
    double before = add(amount);
    long passed = multiplesPassed(before, amount);
    if (passed == 0) {
      return Double.NaN;
    }

    if (!recorder.isRankPaused()) {
      recorder.samples.add(recorder.currentNode().id, region, passed);
    }
    return before + amount;
  }

  /** Charges the samples of a finite change to a known node. */
  void grow(double amount, ThresholdSamples samples, int node) {
    long passed = amount > 0 ? multiplesPassed(add(amount), amount) : 0;
    if (passed > 0) {
      samples.add(node, region, passed);
    }
  }

  /** Returns the sum before. */
  private double add(double amount) {
    while (true) {
      long bits = totalBits.get();
      double before = Double.longBitsToDouble(bits);
      if (totalBits.compareAndSet(bits, Double.doubleToRawLongBits(before + amount))) {
        return before;
      }
    }
  }

  private long multiplesPassed(double before, double amount) {
    return (long) ((before + amount) / threshold) - (long) (before / threshold);
  }
}
