package io.codaprof.examples.models;

import io.codaprof.model.Block;
import io.codaprof.model.LoopBlock;
import io.codaprof.model.Models;
import mpi.MPI;

/**
 * Sweeps {@link GridColumn} from one corner to the other, on px x py ranks. Each passes a block of
 * planes on before it starts the next, so the ranks form a pipeline. The annotations state how long
 * a rank waits while that fills and drains.
 */
public final class Wavefront {
  private static final LoopBlock SWEEPS = Models.loop("sweeps", "${repeats}");
  private static final Block SWEEP =
      Models.block("sweep", "wait(${px}, ${py}, @{grind}) + @{solve}");
  private static final LoopBlock SOLVE = Models.loop("solve", "blocks");
  private static final LoopBlock GRIND = Models.loop("grind", "cells / blocks");
  private static final Block PASS = Models.block("pass");

  private final int px;
  private final int py;
  private final int rank;
  private final GridColumn column;

  private Wavefront(int size, int rank, int ranks) {
    int rows = (int) Math.sqrt(ranks);
    while (ranks % rows != 0) {
      rows--;
    }
    py = rows;
    px = ranks / py;
    this.rank = rank;
    column = new GridColumn(size, rank % px, px, rank / px, py);
  }

  public static void main(String[] args) {
    Experiment job = Experiment.start(args, "Wavefront", 128, 1024);
    Wavefront front = new Wavefront(job.size(), job.rank(), job.ranks());
    Models.value("n").capture(job.size());
    Models.value("px").capture(front.px);
    Models.value("py").capture(front.py);
    Models.value("repeats").capture(job.repeats());
    Models.define("cells = ${n}^3 / (${px} * ${py})");
    Models.define("blocks = ceil(${n} / " + GridColumn.PLANES + ")");
    Models.define("wait(x, y, stage) = (x + y - 2) * stage");

    double seconds = Experiment.secondsOf(() -> front.sweep(job.repeats()));
    String work = front.column.blocks() + " blocks through " + front.px + " x " + front.py;
    job.finish(work, seconds, front.column.largestError());
  }

  private void sweep(int repeats) {
    try (var sweeps = SWEEPS.enter()) {
      for (int repeat = 0; repeat < repeats; repeat++) {
        // wait() stands for the first receive and the barrier.
        try (var scope = SWEEP.enter()) {
          receive();
          solve();
          MPI.COMM_WORLD.Barrier();
        }
      }
    }
  }

  private void solve() {
    try (var solve = SOLVE.enter()) {
      for (int block = 0; block < column.blocks(); block++) {
        try (var scope = GRIND.enter()) {
          column.grind(block);
        }
        try (var scope = PASS.enter()) {
          send();
          if (block + 1 < column.blocks()) {
            receive();
          }
        }
      }
    }
  }

  private void receive() {
    if (rank % px > 0) {
      MPI.COMM_WORLD.Recv(column.acrossX, 0, column.acrossX.length, MPI.DOUBLE, rank - 1, 0);
    }
    if (rank / px > 0) {
      MPI.COMM_WORLD.Recv(column.acrossY, 0, column.acrossY.length, MPI.DOUBLE, rank - px, 0);
    }
  }

  private void send() {
    if (rank % px < px - 1) {
      MPI.COMM_WORLD.Send(column.acrossX, 0, column.acrossX.length, MPI.DOUBLE, rank + 1, 0);
    }
    if (rank / px < py - 1) {
      MPI.COMM_WORLD.Send(column.acrossY, 0, column.acrossY.length, MPI.DOUBLE, rank + px, 0);
    }
  }
}
