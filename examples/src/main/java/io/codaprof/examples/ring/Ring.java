package io.codaprof.examples.ring;

import java.util.Locale;
import mpi.MPI;
import mpi.Request;

/**
 * Passes a number round a ring of ranks, and now and then sums over all of them. Nearly all of its
 * time goes into small messages. It prints its own time, so runs can be compared.
 */
public final class Ring {
  private static final int DEFAULT_ROUNDS = 50_000;
  private static final int ROUNDS_PER_SUM = 10;

  private Ring() {}

  public static void main(String[] args) {
    String[] arguments = MPI.Init(args);
    if (!String.join(" ", arguments).matches("([0-9]{1,9})?")) {
      if (MPI.COMM_WORLD.Rank() == 0) {
        System.err.println("Usage: Ring [ROUNDS]");
      }
      MPI.Finalize();
      System.exit(2);
    }
    int rounds = arguments.length == 0 ? DEFAULT_ROUNDS : Integer.parseInt(arguments[0]);
    int ranks = MPI.COMM_WORLD.Size();
    MPI.COMM_WORLD.Barrier();
    long start = System.nanoTime();
    long own = MPI.COMM_WORLD.Rank();
    boolean verified = true;
    for (int round = 1; round <= rounds; round++) {
      own = passOn(own + 1);
      if (round % ROUNDS_PER_SUM == 0) {
        verified &= sum(own) == (long) ranks * (ranks - 1) / 2 + (long) ranks * round;
      }
    }
    if (MPI.COMM_WORLD.Rank() == 0) {
      System.out.printf(
          Locale.ROOT,
          "%d rounds, %d ranks: compute time %.3f s, %s%n",
          rounds,
          ranks,
          (System.nanoTime() - start) / 1e9,
          verified ? "verified" : "WRONG");
    }
    MPI.Finalize();
    if (!verified) {
      System.exit(1);
    }
  }

  private static long passOn(long value) {
    int rank = MPI.COMM_WORLD.Rank();
    int ranks = MPI.COMM_WORLD.Size();
    long[] received = new long[1];
    Request request = MPI.COMM_WORLD.Irecv(received, 0, 1, MPI.LONG, (rank + ranks - 1) % ranks, 0);
    MPI.COMM_WORLD.Send(new long[] {value}, 0, 1, MPI.LONG, (rank + 1) % ranks, 0);
    request.Wait();
    return received[0];
  }

  private static long sum(long value) {
    long[] total = new long[1];
    MPI.COMM_WORLD.Allreduce(new long[] {value}, 0, total, 0, 1, MPI.LONG, MPI.SUM);
    return total[0];
  }
}
