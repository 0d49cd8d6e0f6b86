package io.codaprof.examples.diagnosis;

import java.util.Arrays;
import mpi.MPI;

/** Neighbours swap their edges one number at a time. The cure sends each edge at once. */
public final class TinyMessages {
  private static final int EDGE = 200;
  private static final int STEPS = 100;

  private TinyMessages() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, TinyMessages::run);
  }

  private static double run(Trial trial) {
    double[] edge = new double[EDGE];
    double[] halo = new double[EDGE];
    for (int step = 0; step < STEPS; step++) {
      relax(edge, halo);
      exchange(trial, edge, halo, trial.cured() ? EDGE : 1);
    }
    return Arrays.stream(halo).sum();
  }

  private static void exchange(Trial trial, double[] edge, double[] halo, int count) {
    int right = (trial.rank() + 1) % trial.ranks();
    int left = (trial.rank() + trial.ranks() - 1) % trial.ranks();
    for (int at = 0; at < EDGE; at += count) {
      MPI.COMM_WORLD.Sendrecv(
          edge, at, count, MPI.DOUBLE, right, 0, halo, at, count, MPI.DOUBLE, left, 0);
    }
  }

  private static void relax(double[] edge, double[] halo) {
    for (int row = 0; row < EDGE; row++) {
      double value = halo[row];
      for (int column = 0; column < 9000; column++) {
        value = Math.sqrt(value + column);
      }
      edge[row] = value;
    }
  }
}
