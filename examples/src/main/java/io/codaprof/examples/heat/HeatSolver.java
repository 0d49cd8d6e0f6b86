package io.codaprof.examples.heat;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import mpi.MPI;
import mpi.Op;

/**
 * Lets a square plate with cold edges cool down, and checks the result against the exact solution.
 * Each rank owns a band of rows and shares it out to its threads, unfairly on purpose: {@code
 * CODA_AGGREGATION=key} finds the thread that the others wait for.
 */
public final class HeatSolver {
  private static final Region SETUP = Coda.region("setup");
  private static final Region SOLVE = Coda.region("solve");
  private static final Region SWEEP = Coda.region("sweep");
  private static final Region VERIFY = Coda.region("verify");
  private static final Region REDUCE = Coda.region("allreduce", Region.Role.MPI);
  private static final Region REPORT = Coda.region("report", Region.Role.IO);

  private static final int STEPS_PER_REDUCTION = 25;
  private static final double TOLERANCE = 1e-10;

  private HeatSolver() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    String[] arguments = MPI.Init(args);
    int rank = MPI.COMM_WORLD.Rank();
    int ranks = MPI.COMM_WORLD.Size();
    Options options;
    try {
      options = Options.parse(arguments, ranks);
    } catch (IllegalArgumentException e) {
      if (rank == 0) {
        System.err.println(e.getMessage() + "\n" + Options.USAGE);
      }
      MPI.Finalize();
      System.exit(2);
      return;
    }

    Band band;
    try (var scope = SETUP.enter()) {
      band = new Band(options.size(), rank, ranks);
    }
    double heat = solve(band, options, rank);
    double error;
    try (var scope = VERIFY.enter()) {
      error = allreduce(band.largestError(options.steps()), MPI.MAX);
    }
    boolean verified = error < TOLERANCE;
    if (rank == 0) {
      try (var scope = REPORT.enter()) {
        System.out.printf(
            Locale.ROOT,
            "%d x %1$d cells, %d steps, %d ranks: mean temperature %.9f, largest error %.1e, %s%n",
            options.size(),
            options.steps(),
            ranks,
            heat / options.size() / options.size(),
            error,
            verified ? "verified" : "WRONG");
      }
    }
    Coda.finish();
    MPI.Finalize();
    if (!verified) {
      System.exit(1);
    }
  }

  /** Returns the heat that is left in the whole plate. */
  private static double solve(Band band, Options options, int rank)
      throws InterruptedException, ExecutionException {
    double heat = Double.POSITIVE_INFINITY;
    try (var scope = SOLVE.enter();
        Workers workers = new Workers(options.threadsOf(rank), options.skew())) {
      for (int step = 1; step <= options.steps(); step++) {
        band.exchangeHalos();
        workers.forRows(
            band.rows(),
            (from, to) -> {
              try (var sweep = SWEEP.enter()) {
                band.sweep(from, to);
              }
            });
        band.advance();
        if (step % STEPS_PER_REDUCTION == 0 || step == options.steps()) {
          double before = heat;
          heat = allreduce(band.heat(), MPI.SUM);
          if (heat > before) {
            throw new IllegalStateException("the plate got warmer in step " + step);
          }
        }
      }
    }
    return heat;
  }

  private static double allreduce(double value, Op operation) {
    try (var scope = REDUCE.enter()) {
      double[] result = new double[1];
      MPI.COMM_WORLD.Allreduce(new double[] {value}, 0, result, 0, 1, MPI.DOUBLE, operation);
      return result[0];
    }
  }
}
