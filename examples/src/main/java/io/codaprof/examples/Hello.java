package io.codaprof.examples;

import io.codaprof.Coda;
import mpi.MPI;

/** One region, which takes longer on each higher rank. */
public class Hello {
  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    try (var scope = Coda.region("work").enter()) {
      Thread.sleep(100L * (MPI.COMM_WORLD.Rank() + 1));
    }
    Coda.finish();
    MPI.Finalize();
  }

  private Hello() {}
}
