package io.codaprof.analysis;

/** Statistics of some values. Without values, the extremes, mean and deviation are NaN. */
public record Tuple(long count, double minimum, double maximum, double sum, double sumOfSquares) {
  /** The statistics of no values. */
  public static final Tuple EMPTY = new Tuple(0, Double.NaN, Double.NaN, 0, 0);

  /** The arithmetic mean. */
  public double mean() {
    return count == 0 ? Double.NaN : sum / count;
  }

  /** The standard deviation of the values themselves, with the count as divisor. */
  public double deviation() {
    return Math.sqrt(Math.max(0, sumOfSquares / count - mean() * mean()));
  }

  /** The statistics of both sets of values. */
  public Tuple merge(Tuple other) {
    if (count == 0 || other.count == 0) {
      return count == 0 ? other : this;
    }
    return new Tuple(
        count + other.count,
        Math.min(minimum, other.minimum),
        Math.max(maximum, other.maximum),
        sum + other.sum,
        sumOfSquares + other.sumOfSquares);
  }
}
