package io.codaprof.examples.models;

import io.codaprof.model.Block;
import io.codaprof.model.LoopBlock;
import io.codaprof.model.Models;
import io.codaprof.model.Value;
import mpi.MPI;

/**
 * Solves {@link Poisson} by conjugate gradients. Its annotations state how the work of an iteration
 * grows, and what a message costs. The number of iterations is captured, and left to the fit.
 */
public final class ConjugateGradient {
  private static final LoopBlock SOLVES = Models.loop("solves", "${repeats}");
  private static final LoopBlock ASSEMBLE = Models.loop("assemble", "rows");
  private static final LoopBlock CG = Models.loop("cg", "${ncg}");
  private static final LoopBlock MULTIPLY = Models.loop("multiply", "rows");
  private static final LoopBlock UPDATE = Models.loop("update", "rows");

  /** A message takes the network's time, or longer where the neighbour was seen to be late. */
  private static final Block SEND = Models.block("send", "max(snd(${bytes}), @{send})");

  private static final Block REDUCE = Models.block("reduce");
  private static final Block EMPTY_MESSAGE = Models.block("empty_message");
  private static final Block LONG_MESSAGE = Models.block("long_message");
  private static final Value NCG = Models.value("ncg");
  private static final Value BYTES = Models.value("bytes");

  private static final double REDUCTION_OF_RESIDUAL = 1e-9;
  private static final int PROBES = 200;
  private static final int LONG_MESSAGE_DOUBLES = 8192;

  private final Poisson band;
  private final int before;
  private final int after;
  private final double[] term = new double[1];
  private final double[] total = new double[1];
  private int iterations;

  private ConjugateGradient(int size, int rank, int ranks) {
    band = new Poisson(size, rank, ranks);
    before = (rank + ranks - 1) % ranks;
    after = (rank + 1) % ranks;
  }

  public static void main(String[] args) {
    Experiment job = Experiment.start(args, "ConjugateGradient", 256, 4096);
    Models.value("n").capture(job.size());
    Models.value("p").capture(job.ranks());
    Models.value("repeats").capture(job.repeats());
    Models.define("rows = ${n}^2 / ${p}");
    Models.define("snd(length) = latency + length / bandwidth");
    Models.define("latency = @{empty_message}");
    Models.define("bandwidth = " + Double.BYTES * LONG_MESSAGE_DOUBLES + " / @{long_message}");

    ConjugateGradient solver = new ConjugateGradient(job.size(), job.rank(), job.ranks());
    solver.probeNetwork();
    double seconds = Experiment.secondsOf(() -> solver.solve(job.repeats()));
    job.finish(solver.iterations + " iterations", seconds, solver.band.largestError());
  }

  private void probeNetwork() {
    double[] both = new double[2 * LONG_MESSAGE_DOUBLES];
    MPI.COMM_WORLD.Barrier();
    for (int probe = 0; probe < PROBES; probe++) {
      try (var scope = EMPTY_MESSAGE.enter()) {
        shift(both, 0, 0, 0, after, before);
      }
      try (var scope = LONG_MESSAGE.enter()) {
        shift(both, 0, LONG_MESSAGE_DOUBLES, LONG_MESSAGE_DOUBLES, after, before);
      }
    }
  }

  private void solve(int repeats) {
    try (var solves = SOLVES.enter()) {
      for (int repeat = 0; repeat < repeats; repeat++) {
        double square;
        try (var scope = ASSEMBLE.enter()) {
          square = band.assemble();
        }
        converge(sum(square));
      }
    }
  }

  private void converge(double firstSquare) {
    double goal = firstSquare * REDUCTION_OF_RESIDUAL * REDUCTION_OF_RESIDUAL;
    try (var scope = CG.enter()) {
      iterations = 0;
      for (double square = firstSquare; square > goal; iterations++) {
        square = iterate(square);
      }
      NCG.capture(iterations);
    }
  }

  /** Takes the square of the residual, and returns the new one. */
  private double iterate(double square) {
    send(band.rows, 0, after, before);
    send(band.n, band.n + band.rows, before, after);
    double part;
    try (var scope = MULTIPLY.enter()) {
      part = band.multiply();
    }
    double step = square / reduce(part);
    try (var scope = UPDATE.enter()) {
      part = band.advance(step);
    }
    double next = reduce(part);
    try (var scope = UPDATE.enter()) {
      band.turn(next / square);
    }
    return next;
  }

  /** Sends an outer line of the direction, and receives the halo on the other side. */
  private void send(int line, int halo, int to, int from) {
    try (var scope = SEND.enter()) {
      BYTES.capture((double) Double.BYTES * band.n);
      shift(band.direction, line, halo, band.n, to, from);
    }
  }

  private double reduce(double part) {
    try (var scope = REDUCE.enter()) {
      return sum(part);
    }
  }

  private static void shift(double[] values, int out, int in, int count, int to, int from) {
    MPI.COMM_WORLD.Sendrecv(
        values, out, count, MPI.DOUBLE, to, 0, values, in, count, MPI.DOUBLE, from, 0);
  }

  private double sum(double part) {
    term[0] = part;
    MPI.COMM_WORLD.Allreduce(term, 0, total, 0, 1, MPI.DOUBLE, MPI.SUM);
    return total[0];
  }
}
