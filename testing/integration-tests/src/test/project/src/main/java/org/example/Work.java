package org.example;

import io.codaprof.Coda;
import io.codaprof.Region;
import mpi.MPI;

public class Work {
  private static final Region STEP = Coda.region("step");

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    for (int i = 0; i < 3; i++) {
      try (var scope = STEP.enter()) {
        MPI.COMM_WORLD.Barrier();
      }
    }
    MPI.Finalize();
  }
}
