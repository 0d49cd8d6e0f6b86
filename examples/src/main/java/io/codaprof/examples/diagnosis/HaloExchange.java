package io.codaprof.examples.diagnosis;

import mpi.MPI;
import mpi.Request;

/**
 * Neighbours on a ring exchange their edges, with no collective in between. One rank after another
 * rebuilds its whole table, before a larger and even step. All ranks have the same totals, so only
 * a trace shows the cause. The cure rebuilds a part of each table in every step.
 */
public final class HaloExchange {
  private static final int STEPS = 120;
  private static final int STEPS_IN_A_ROW = 5;
  private static final int TABLE = 1_200_000;
  private static final int CELLS = 1_500_000;

  private HaloExchange() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, HaloExchange::run);
  }

  private static double run(Trial trial) {
    double[] edges = new double[2];
    double total = 0;
    for (int step = 0; step < STEPS; step++) {
      boolean due = step / STEPS_IN_A_ROW % trial.ranks() == trial.rank();
      total += rebuild(trial.cured() ? TABLE / trial.ranks() : due ? TABLE : 0);
      exchange(trial, relax(edges[0] + edges[1]), edges);
    }
    return total + edges[0];
  }

  private static double rebuild(int entries) {
    double value = 0;
    for (int i = 0; i < entries; i++) {
      value = Math.sqrt(value + i % 1000);
    }
    return entries == 0 ? 0 : value * entries / TABLE;
  }

  private static double relax(double boundary) {
    double value = boundary;
    for (int cell = 0; cell < CELLS; cell++) {
      value = Math.sqrt(value + cell);
    }
    return value;
  }

  private static void exchange(Trial trial, double edge, double[] edges) {
    int left = (trial.rank() + trial.ranks() - 1) % trial.ranks();
    int right = (trial.rank() + 1) % trial.ranks();
    double[] own = {edge};
    Request.Waitall(
        new Request[] {
          MPI.COMM_WORLD.Irecv(edges, 0, 1, MPI.DOUBLE, left, 0),
          MPI.COMM_WORLD.Irecv(edges, 1, 1, MPI.DOUBLE, right, 1),
          MPI.COMM_WORLD.Isend(own, 0, 1, MPI.DOUBLE, right, 0),
          MPI.COMM_WORLD.Isend(own, 0, 1, MPI.DOUBLE, left, 1)
        });
  }
}
