package io.codaprof.examples.diagnosis;

import mpi.MPI;
import mpi.Status;

/**
 * Rank 0 prepares each task that it hands out, which takes longer than to solve it. The cure lets
 * the others prepare their own.
 */
public final class BusyMaster {
  private static final int TASKS = 300;

  private BusyMaster() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, BusyMaster::run);
  }

  private static double run(Trial trial) {
    return trial.rank() == 0 ? serve(trial) : work(trial);
  }

  private static double serve(Trial trial) {
    double[] message = new double[1];
    for (int task = 0; task < TASKS + trial.ranks() - 1; task++) {
      Status request = MPI.COMM_WORLD.Recv(message, 0, 1, MPI.DOUBLE, MPI.ANY_SOURCE, 0);
      message[0] = task >= TASKS ? -1 : trial.cured() ? task : prepare(task);
      MPI.COMM_WORLD.Send(message, 0, 1, MPI.DOUBLE, request.source, 0);
    }
    return 0;
  }

  private static double work(Trial trial) {
    double[] message = new double[1];
    double sum = 0;
    while (true) {
      MPI.COMM_WORLD.Send(message, 0, 1, MPI.DOUBLE, 0, 0);
      MPI.COMM_WORLD.Recv(message, 0, 1, MPI.DOUBLE, 0, 0);
      if (message[0] < 0) {
        return sum;
      }
      sum += solve(trial.cured() ? prepare(message[0]) : message[0]);
    }
  }

  private static double prepare(double task) {
    double value = 0;
    for (int i = 0; i < 1_100_000; i++) {
      value = Math.sqrt(value + task + i);
    }
    return value;
  }

  private static double solve(double input) {
    double value = 0;
    for (int i = 0; i < 250_000; i++) {
      value = Math.sqrt(value + input);
    }
    return value;
  }
}
