package io.codaprof.examples.diagnosis;

import mpi.MPI;

/**
 * Each rank sweeps its whole block before the next one gets the edge and can begin. The cure passes
 * the edge on in strips.
 */
public final class Pipeline {
  private static final int ROWS = 320;
  private static final int STRIP = 10;
  private static final int SWEEPS = 20;

  private Pipeline() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, Pipeline::run);
  }

  private static double run(Trial trial) {
    double[] edge = new double[ROWS];
    int strip = trial.cured() ? STRIP : ROWS;
    double total = 0;
    for (int i = 0; i < SWEEPS; i++) {
      for (int row = 0; row < ROWS; row += strip) {
        if (trial.rank() > 0) {
          MPI.COMM_WORLD.Recv(edge, row, strip, MPI.DOUBLE, trial.rank() - 1, 0);
        }
        sweep(edge, row, row + strip);
        if (trial.rank() + 1 < trial.ranks()) {
          MPI.COMM_WORLD.Send(edge, row, strip, MPI.DOUBLE, trial.rank() + 1, 0);
        }
      }
      total += Trial.sumOverRanks(edge[0]);
    }
    return total;
  }

  private static void sweep(double[] edge, int from, int to) {
    for (int row = from; row < to; row++) {
      double value = edge[row];
      for (int column = 0; column < 28_000; column++) {
        value = Math.sqrt(value + column);
      }
      edge[row] = value;
    }
  }
}
