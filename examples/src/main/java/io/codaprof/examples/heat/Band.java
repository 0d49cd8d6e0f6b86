package io.codaprof.examples.heat;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.ArrayList;
import java.util.List;
import mpi.MPI;
import mpi.Request;

/**
 * One rank's rows of the plate, with a halo row above and below and a cold cell at each end.
 *
 * <p>The plate starts as sin(x) sin(y). The five-point stencil only scales that shape, by a known
 * factor in each step, which gives the exact solution.
 */
final class Band {
  private static final Region HALO = Coda.region("exchange_halos", Region.Role.MPI);

  /** Diffusivity times the time step, over the squared cell width; stable up to 0.25. */
  private static final double DIFFUSION = 0.2;

  private final int size;
  private final int rank;
  private final int ranks;
  private final int rowsAbove;
  private final int rows;
  private final double[] sine;
  private double[][] now;
  private double[][] next;

  Band(int size, int rank, int ranks) {
    this.size = size;
    this.rank = rank;
    this.ranks = ranks;
    rowsAbove = (int) ((long) size * rank / ranks);
    rows = (int) ((long) size * (rank + 1) / ranks) - rowsAbove;
    sine = new double[size + 1];
    for (int i = 1; i <= size; i++) {
      sine[i] = Math.sin(Math.PI * i / (size + 1));
    }
    now = new double[rows + 2][size + 2];
    next = new double[rows + 2][size + 2];
    for (int row = 1; row <= rows; row++) {
      for (int column = 1; column <= size; column++) {
        now[row][column] = initial(row, column);
      }
    }
  }

  private double initial(int row, int column) {
    return sine[rowsAbove + row] * sine[column];
  }

  int rows() {
    return rows;
  }

  void exchangeHalos() {
    try (var scope = HALO.enter()) {
      List<Request> requests = new ArrayList<>();
      if (rank > 0) {
        exchange(rank - 1, now[1], now[0], requests);
      }
      if (rank < ranks - 1) {
        exchange(rank + 1, now[rows], now[rows + 1], requests);
      }
      for (Request request : requests) {
        request.Wait();
      }
    }
  }

  private void exchange(int neighbour, double[] edge, double[] halo, List<Request> requests) {
    requests.add(MPI.COMM_WORLD.Irecv(halo, 1, size, MPI.DOUBLE, neighbour, 0));
    requests.add(MPI.COMM_WORLD.Isend(edge, 1, size, MPI.DOUBLE, neighbour, 0));
  }

  /** Computes the next step of some rows, counted from 0. Threads may share out the rows. */
  void sweep(int from, int to) {
    for (int row = from + 1; row <= to; row++) {
      diffuse(now[row - 1], now[row], now[row + 1], next[row]);
    }
  }

  private static void diffuse(double[] above, double[] row, double[] below, double[] result) {
    for (int i = 1; i < row.length - 1; i++) {
      result[i] = row[i] + DIFFUSION * (above[i] + below[i] + row[i - 1] + row[i + 1] - 4 * row[i]);
    }
  }

  /** Makes the step that was swept the present one. */
  void advance() {
    double[][] past = now;
    now = next;
    next = past;
  }

  double heat() {
    double sum = 0;
    for (int row = 1; row <= rows; row++) {
      for (double cell : now[row]) {
        sum += cell;
      }
    }
    return sum;
  }

  double largestError(int steps) {
    double decay = Math.pow(1 - 4 * DIFFUSION * (1 - Math.cos(Math.PI / (size + 1))), steps);
    double error = 0;
    for (int row = 1; row <= rows; row++) {
      for (int column = 1; column <= size; column++) {
        error = Math.max(error, Math.abs(now[row][column] - decay * initial(row, column)));
      }
    }
    return error;
  }
}
