package io.codaprof.internal.model.fit;

/** Where nine of ten runs are expected. */
public record Interval(double low, double high) {
  /** The least interval that also holds this value. */
  public Interval with(double value) {
    return new Interval(Math.min(low, value), Math.max(high, value));
  }

  public double width() {
    return high - low;
  }
}
