package io.codaprof.internal.bench;

import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** An MPJ program whose rank 0 times MPI calls that never wait. It prints the fastest batch. */
public final class CheapCalls {
  private static final int ROUNDS = 5000;
  private static final int CALLS_PER_ROUND = 3;

  private CheapCalls() {}

  public static void main(String[] args) {
    int batches = Integer.parseInt(MPI.Init(args)[0]);
    Intracomm world = MPI.COMM_WORLD;
    if (world.Rank() == 0) {
      int[] sent = {1};
      int[] received = {0};
      long fastest = Long.MAX_VALUE;
      for (int batch = 0; batch < batches; batch++) {
        long start = System.nanoTime();
        for (int round = 0; round < ROUNDS; round++) {
          Request request = world.Irecv(received, 0, 1, MPI.INT, 0, 0);
          world.Send(sent, 0, 1, MPI.INT, 0, 0);
          request.Wait();
        }
        fastest = Math.min(fastest, System.nanoTime() - start);
      }
      System.out.println(fastest / (ROUNDS * CALLS_PER_ROUND) + " ns per call");
    }
    MPI.Finalize();
  }
}
