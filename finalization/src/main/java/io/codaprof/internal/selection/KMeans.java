package io.codaprof.internal.selection;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Clusters the vectors of all processes. Only centres and sums travel, never all vectors. */
final class KMeans {
  static final int MAX_ITERATIONS = 20;

  private final AllProcesses exchange;
  private final int[] ranks;
  private final double[][] vectors;
  private final int dimensions;
  private final List<double[]> centres = new ArrayList<>();
  private final int[] clusters;
  private int[] sizes = {};

  /** Collective. Takes the ranks and the vectors of the processes that this rank holds. */
  KMeans(AllProcesses exchange, int[] ranks, double[][] vectors, int k) throws IOException {
    this.exchange = exchange;
    this.ranks = ranks;
    this.vectors = vectors;
    dimensions = vectors[0].length;
    clusters = new int[ranks.length];
    Arrays.fill(clusters, -1);
    boolean varied = true;
    while (varied && centres.size() < k) {
      varied = addSeed();
    }
    boolean moved = true;
    for (int iteration = 0; moved && iteration < MAX_ITERATIONS; iteration++) {
      moved = iterate();
    }
  }

  /** The number of processes in each cluster. One may have lost all its members. */
  int[] sizes() {
    return sizes.clone();
  }

  int clusterOf(int held) {
    return clusters[held];
  }

  /** How far a process lies from a cluster's centre, in seconds. */
  double distance(int held, int cluster) {
    return Math.sqrt(squaredDistance(vectors[held], centres.get(cluster)));
  }

  /**
   * One step of k-means++, which draws a process with odds in proportion to its squared distance
   * from the seeds so far. It is run as a race of exponential times, since a minimum is a
   * reduction.
   */
  private boolean addSeed() throws IOException {
    double[] winner =
        exchange.combine(
            dimensions + 1,
            held -> {
              double[] entry = Arrays.copyOf(vectors[held], dimensions + 1);
              entry[dimensions] = centres.isEmpty() ? 0 : raceTime(held);
              return entry;
            },
            (lower, higher) -> higher[dimensions] < lower[dimensions] ? higher : lower);
    return Double.isFinite(winner[dimensions]) && centres.add(Arrays.copyOf(winner, dimensions));
  }

  private double raceTime(int held) {
    double odds = squaredDistance(vectors[held], centres.get(nearest(vectors[held])));
    return -StrictMath.log(uniform(ranks[held], centres.size())) / odds;
  }

  /**
   * A pseudo-random number strictly between 0 and 1, and the same in every run and on every JVM.
   */
  private static double uniform(int rank, int draw) {
    long bits = (((long) draw << Integer.SIZE) + rank) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return ((bits >>> 12) + 0.5) / (1L << 52);
  }

  /**
   * Assigns each process, moves each centre to its members' mean, and says if any process moved.
   */
  private boolean iterate() throws IOException {
    int stride = dimensions + 1;
    int moves = centres.size() * stride;
    double[] totals =
        exchange.sum(
            moves + 1,
            held -> {
              int cluster = nearest(vectors[held]);
              double[] own = new double[moves + 1];
              System.arraycopy(vectors[held], 0, own, cluster * stride, dimensions);
              own[cluster * stride + dimensions] = 1;
              own[moves] = cluster == clusters[held] ? 0 : 1;
              clusters[held] = cluster;
              return own;
            });
    sizes =
        IntStream.range(0, centres.size())
            .map(c -> (int) totals[c * stride + dimensions])
            .toArray();
    for (int cluster = 0; cluster < sizes.length; cluster++) {
      for (int i = 0; i < dimensions && sizes[cluster] > 0; i++) {
        centres.get(cluster)[i] = totals[cluster * stride + i] / sizes[cluster];
      }
    }
    return totals[moves] > 0;
  }

  private int nearest(double[] vector) {
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int cluster = 0; cluster < centres.size(); cluster++) {
      double distance = squaredDistance(vector, centres.get(cluster));
      if (distance < least) {
        least = distance;
        nearest = cluster;
      }
    }
    return nearest;
  }

  private static double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return sum;
  }
}
