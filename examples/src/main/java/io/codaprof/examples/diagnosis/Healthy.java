package io.codaprof.examples.diagnosis;

import mpi.MPI;

/** Even blocks, one message for each edge, and a sum now and then. There is nothing to cure. */
public final class Healthy {
  private static final int ROWS = 256;
  private static final int STEPS = 100;

  private Healthy() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, Healthy::run);
  }

  private static double run(Trial trial) {
    double[] edge = new double[ROWS];
    double[] halo = new double[ROWS];
    int right = (trial.rank() + 1) % trial.ranks();
    int left = (trial.rank() + trial.ranks() - 1) % trial.ranks();
    double residual = 0;
    for (int step = 0; step < STEPS; step++) {
      double own = smooth(edge, halo);
      MPI.COMM_WORLD.Sendrecv(
          edge, 0, ROWS, MPI.DOUBLE, right, 0, halo, 0, ROWS, MPI.DOUBLE, left, 0);
      if (step % 10 == 0) {
        residual = Trial.sumOverRanks(own);
      }
    }
    return residual;
  }

  private static double smooth(double[] edge, double[] halo) {
    double change = 0;
    for (int row = 0; row < ROWS; row++) {
      double value = halo[row];
      for (int column = 0; column < 10_000; column++) {
        value = Math.sqrt(value + row);
      }
      change += Math.abs(value - edge[row]);
      edge[row] = value;
    }
    return change;
  }
}
