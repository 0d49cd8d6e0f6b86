package io.codaprof.examples.models;

import io.codaprof.Coda;
import java.util.Locale;
import mpi.MPI;

/** The command line of both programs, and the way they start and end. */
record Experiment(String program, int rank, int ranks, int size, int repeats) {
  private static final double TOLERANCE = 1e-6;
  private static final String USAGE =
      """
      Usage: %s [SIZE [REPEATS]]
        SIZE     points along each edge, from the number of ranks to %d (%d)
        REPEATS  how often the problem is solved, at least once (1)
      """;

  /** Starts MPI. Arguments that make no sense end the program. */
  static Experiment start(String[] args, String program, int usualSize, int largestSize) {
    String[] arguments = MPI.Init(args);
    int rank = MPI.COMM_WORLD.Rank();
    int ranks = MPI.COMM_WORLD.Size();
    int[] numbers = {usualSize, 1};
    for (int i = 0; i < Math.min(arguments.length, numbers.length); i++) {
      numbers[i] = arguments[i].matches("[0-9]{1,9}") ? Integer.parseInt(arguments[i]) : -1;
    }
    boolean fits = numbers[0] >= ranks && numbers[0] <= largestSize;
    if (!fits || numbers[1] < 1 || arguments.length > numbers.length) {
      if (rank == 0) {
        System.err.print(USAGE.formatted(program, largestSize, usualSize));
      }
      MPI.Finalize();
      System.exit(2);
    }
    return new Experiment(program, rank, ranks, numbers[0], numbers[1]);
  }

  /** The seconds from when all ranks are ready until all have done the work. */
  static double secondsOf(Runnable work) {
    MPI.COMM_WORLD.Barrier();
    long start = System.nanoTime();
    work.run();
    MPI.COMM_WORLD.Barrier();
    return (System.nanoTime() - start) / 1e9;
  }

  /** Judges the ranks' errors, prints the outcome and ends MPI. */
  void finish(String work, double seconds, double error) {
    double[] largest = new double[1];
    // MPI.MAX could pass over a NaN.
    double[] own = {Double.isNaN(error) ? Double.POSITIVE_INFINITY : error};
    MPI.COMM_WORLD.Allreduce(own, 0, largest, 0, 1, MPI.DOUBLE, MPI.MAX);
    boolean verified = largest[0] < TOLERANCE;
    if (rank == 0) {
      System.out.printf(
          Locale.ROOT,
          "%s, size %d, %d ranks, %s: largest error %.1e, compute time %.3f s, %s%n",
          program,
          size,
          ranks,
          work,
          largest[0],
          seconds,
          verified ? "verified" : "WRONG");
    }
    Coda.finish();
    MPI.Finalize();
    if (!verified) {
      System.exit(1);
    }
  }
}
