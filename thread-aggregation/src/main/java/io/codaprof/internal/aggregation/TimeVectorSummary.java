package io.codaprof.internal.aggregation;

import java.util.List;

/**
 * Where the time vectors of some threads lie, in space that does not grow with their number. The
 * distance of two vectors is the sum of their differences, in seconds. Immutable.
 */
final class TimeVectorSummary {
  private final long threads;
  private final double[] mean;
  private final double[] least;
  private final double[] most;
  private final double size;
  private final double radius;

  /** Summarizes one thread's vector, and takes the array over. */
  TimeVectorSummary(double[] times) {
    threads = 1;
    mean = times;
    least = times;
    most = times;
    size = sizeOf(times);
    radius = 0;
  }

  /** Summarizes the threads of one or more summaries. */
  TimeVectorSummary(List<TimeVectorSummary> parts) {
    TimeVectorSummary first = parts.get(0);
    mean = new double[first.mean.length];
    least = first.least.clone();
    most = first.most.clone();
    long count = 0;
    for (TimeVectorSummary part : parts) {
      count += part.threads;
      double share = (double) part.threads / (double) count;
      for (int i = 0; i < mean.length; i++) {
        mean[i] += (part.mean[i] - mean[i]) * share;
        least[i] = Math.min(least[i], part.least[i]);
        most[i] = Math.max(most[i], part.most[i]);
      }
    }
    threads = count;
    size = sizeOf(mean);
    double farthest = 0;
    for (TimeVectorSummary part : parts) {
      farthest = Math.max(farthest, part.reachFrom(mean));
    }
    radius = farthest;
  }

  int dimensions() {
    return mean.length;
  }

  /** The mean's distance from zero: the time of an average thread. */
  double size() {
    return size;
  }

  /** No thread is farther from the mean. One is that far, if the parts were single threads. */
  double radius() {
    return radius;
  }

  /** The distance between the means of two summaries. */
  double distance(TimeVectorSummary other) {
    return distance(other.mean);
  }

  private double distance(double[] point) {
    double sum = 0;
    for (int i = 0; i < mean.length; i++) {
      sum += Math.abs(mean[i] - point[i]);
    }
    return sum;
  }

  /** The ball is the better bound in many dimensions, the box after many unions. */
  private double reachFrom(double[] point) {
    double ball = distance(point) + radius;
    if (threads == 1) {
      return ball;
    }
    double box = 0;
    for (int i = 0; i < point.length; i++) {
      box += Math.max(most[i] - point[i], point[i] - least[i]);
    }
    return Math.min(ball, box);
  }

  private static double sizeOf(double[] vector) {
    double sum = 0;
    for (double each : vector) {
      sum += Math.abs(each);
    }
    return sum;
  }
}
