package io.codaprof.examples.diagnosis;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.MPI;

/** Rank 0 gathers each snapshot and writes it. The cure lets each rank write its part. */
public final class OneWriter {
  private static final int CELLS = 20_000;
  private static final int SNAPSHOTS = 20;

  private OneWriter() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, OneWriter::run);
  }

  private static double run(Trial trial) throws IOException {
    double[] own = new double[CELLS];
    double[] all = new double[CELLS * trial.ranks()];
    Path file = Files.createTempFile("snapshot", ".bin");
    double total = 0;
    try {
      for (int i = 0; i < SNAPSHOTS; i++) {
        total += Trial.sumOverRanks(evolve(own));
        if (trial.cured()) {
          save(own, file);
        } else {
          MPI.COMM_WORLD.Gather(own, 0, CELLS, MPI.DOUBLE, all, 0, CELLS, MPI.DOUBLE, 0);
          if (trial.rank() == 0) {
            save(all, file);
          }
        }
      }
    } finally {
      Files.delete(file);
    }
    return total;
  }

  private static double evolve(double[] cells) {
    double value = 0;
    for (int cell = 0; cell < cells.length; cell++) {
      for (int i = 0; i < 300; i++) {
        value = Math.sqrt(value + cells[cell] + i);
      }
      cells[cell] = value;
    }
    return value;
  }

  private static void save(double[] cells, Path file) throws IOException {
    try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(file))) {
      for (double cell : cells) {
        out.writeDouble(cell);
      }
    }
  }
}
