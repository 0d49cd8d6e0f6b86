package io.codaprof.examples.bottlenecks;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.concurrent.ExecutionException;
import mpi.MPI;

/** What the small programs share: their command line, and the way they start and end. */
public record SmallProgram(int rank, int ranks, int threads, int size) {
  private static final Region REDUCE = Coda.region("allreduce", Region.Role.MPI);
  private static final int MAX_THREADS = 256;

  /** A program's name, what {@code --size} means to it, and its defaults. */
  public record Usage(String program, String meaning, int size, int maxSize, int threads) {
    String text() {
      return """
      Usage: %s [--size N] [--threads N]
        --size     %s (%d)
        --threads  workers of each rank (%d)"""
          .formatted(program, meaning, size, threads);
    }
  }

  public interface Program {
    /** Returns whether this rank found the result right. */
    boolean run(SmallProgram job) throws InterruptedException, ExecutionException;
  }

  public static void launch(String[] args, Usage usage, Program program)
      throws InterruptedException, ExecutionException {
    String[] arguments = MPI.Init(args);
    SmallProgram job;
    try {
      job = parse(arguments, usage);
    } catch (IllegalArgumentException e) {
      if (MPI.COMM_WORLD.Rank() == 0) {
        System.err.println(e.getMessage() + "\n" + usage.text());
      }
      MPI.Finalize();
      System.exit(2);
      return;
    }
    boolean verified = sumOverRanks(program.run(job) ? 0 : 1) == 0;
    if (job.rank == 0) {
      System.out.printf(
          "%s, size %d, %d x %d workers: %s%n",
          usage.program(), job.size, job.ranks, job.threads, verified ? "verified" : "WRONG");
    }
    Coda.finish();
    MPI.Finalize();
    if (!verified) {
      System.exit(1);
    }
  }

  public static long sumOverRanks(long value) {
    try (var scope = REDUCE.enter()) {
      long[] result = new long[1];
      MPI.COMM_WORLD.Allreduce(new long[] {value}, 0, result, 0, 1, MPI.LONG, MPI.SUM);
      return result[0];
    }
  }

  private static SmallProgram parse(String[] arguments, Usage usage) {
    int size = usage.size();
    int threads = usage.threads();
    for (int i = 0; i < arguments.length; i += 2) {
      String name = arguments[i];
      String value = i + 1 < arguments.length ? arguments[i + 1] : "";
      switch (name) {
        case "--size" -> size = upTo(usage.maxSize(), name, value);
        case "--threads" -> threads = upTo(MAX_THREADS, name, value);
        default -> throw new IllegalArgumentException("Unknown option " + name);
      }
    }
    return new SmallProgram(MPI.COMM_WORLD.Rank(), MPI.COMM_WORLD.Size(), threads, size);
  }

  private static int upTo(int limit, String name, String value) {
    if (!value.matches("[1-9][0-9]{0,8}") || Integer.parseInt(value) > limit) {
      throw new IllegalArgumentException(
          name + " takes a number from 1 to " + limit + ", not '" + value + "'");
    }
    return Integer.parseInt(value);
  }
}
