package io.codaprof.internal.analysis;

/**
 * A stretch of one thread in a trace.
 *
 * @param thread its number within the rank
 * @param from in nanoseconds of the trace's corrected clock
 */
public record Instance(int rank, int thread, long from, long to) {
  public double seconds() {
    return (to - from) / 1e9;
  }
}
