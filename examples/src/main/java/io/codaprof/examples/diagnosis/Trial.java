package io.codaprof.examples.diagnosis;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import mpi.MPI;

/** One run of a program, with or without its cure, timed by its own clock. */
record Trial(int rank, int ranks, boolean cured) {
  interface Program {
    /** Returns this rank's part of the result. */
    double run(Trial trial) throws Exception;
  }

  static void launch(String[] args, Program program) throws Exception {
    List<String> arguments = List.of(MPI.Init(args));
    boolean cured = arguments.equals(List.of("cured"));
    if (!cured && !arguments.isEmpty()) {
      throw new IllegalArgumentException("The only argument is 'cured', not " + arguments);
    }
    Trial trial = new Trial(MPI.COMM_WORLD.Rank(), MPI.COMM_WORLD.Size(), cured);
    MPI.COMM_WORLD.Barrier();
    long start = System.nanoTime();
    double result = sumOverRanks(program.run(trial));
    if (trial.rank == 0) {
      double seconds = (System.nanoTime() - start) / 1e9;
      System.out.printf(Locale.ROOT, "Result %.6e in %.3f s%n", result, seconds);
    }
    MPI.Finalize();
  }

  static double sumOverRanks(double value) {
    double[] sum = new double[1];
    MPI.COMM_WORLD.Allreduce(new double[] {value}, 0, sum, 0, 1, MPI.DOUBLE, MPI.SUM);
    return sum[0];
  }

  static double sumOfTasks(ExecutorService pool, List<Callable<Double>> tasks)
      throws InterruptedException, ExecutionException {
    double sum = 0;
    for (Future<Double> each : pool.invokeAll(tasks)) {
      sum += each.get();
    }
    return sum;
  }
}
