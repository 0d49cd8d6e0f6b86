package io.codaprof.internal.record;

import io.codaprof.internal.profile.RegionDef;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Adds up an event's rises, and charges a sample for each multiple of a threshold. Thread-safe. */
public final class ThresholdSampler {
  private final Measurement measurement;
  private final double threshold;
  private final int region;
  private final AtomicLong totalBits = new AtomicLong();

  public ThresholdSampler(Measurement measurement, String event, double threshold) {
    if (!(threshold > 0) || Double.isInfinite(threshold)) {
      throw new IllegalArgumentException(
          "The threshold of '" + event + "' is " + threshold + ". Use a finite number above 0.");
    }
    this.measurement = measurement;
    this.threshold = threshold;
    region = measurement.regions().define(RegionDef.sample(event, threshold));
  }

  /**
   * Returns the sum of all rises if this one has passed a multiple, and otherwise NaN.
   *
   * @param recorder whose current call path gets the samples; null for the calling thread's
   */
  public double grow(double amount, @Nullable Recorder recorder) {
    if (!(amount > 0) || Double.isInfinite(amount)) {
      return Double.NaN;
    }
    double before = add(amount);
    long passed = multiplesPassed(before, amount);
    if (passed == 0) {
      return Double.NaN;
    }
    Recorder target = recorder != null ? recorder : measurement.recorders().current();
    target.samples.add(target.currentNode().id, region, passed);
    return before + amount;
  }

  /** The same for a finite change on a known node. */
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
