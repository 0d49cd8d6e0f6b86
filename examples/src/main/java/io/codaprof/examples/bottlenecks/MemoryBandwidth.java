package io.codaprof.examples.bottlenecks;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.Arrays;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.ExecutionException;

/**
 * Saturated memory. Each worker increments a small array that stays in its cache and a large one
 * that does not, first in turns and then all at once. If company slows only the large one, the
 * workers compete for memory and not for cores. Ranks do not take turns: run one on each node.
 */
public final class MemoryBandwidth {
  private static final Region SETUP = Coda.region("setup");
  private static final Region CACHE_ALONE = Coda.region("cache_alone");
  private static final Region CACHE_TOGETHER = Coda.region("cache_together");
  private static final Region STREAM_ALONE = Coda.region("stream_alone");
  private static final Region STREAM_TOGETHER = Coda.region("stream_together");
  private static final Region VERIFY = Coda.region("verify");

  private static final int CELLS_PER_MIB = (1 << 20) / Long.BYTES;
  private static final int CACHED_CELLS = 2048;
  private static final int ROUNDS = 8;
  private static final int PASSES = 4;

  private final SmallProgram job;
  private final Team team;

  private MemoryBandwidth(SmallProgram job) {
    this.job = job;
    team = new Team(job.threads());
  }

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    int threads = Math.min(8, Runtime.getRuntime().availableProcessors());
    SmallProgram.Usage usage =
        new SmallProgram.Usage("MemoryBandwidth", "MiB of each worker", 128, 8192, threads);
    SmallProgram.launch(args, usage, job -> new MemoryBandwidth(job).run());
  }

  private boolean run() throws InterruptedException, ExecutionException {
    return team.sum(this::work) == 0;
  }

  /** Returns how many cells are wrong. */
  private long work(int worker) throws InterruptedException, BrokenBarrierException {
    long[] large;
    long[] small = new long[CACHED_CELLS];
    int smallPasses = PASSES * (job.size() * CELLS_PER_MIB / CACHED_CELLS);
    try (var scope = SETUP.enter()) {
      large = new long[job.size() * CELLS_PER_MIB];
      // Compiles the loop and maps the pages before anything is compared.
      increment(small, smallPasses);
      increment(large, PASSES);
    }
    for (int round = 0; round < ROUNDS; round++) {
      compare(worker, CACHE_ALONE, CACHE_TOGETHER, () -> increment(small, smallPasses));
      compare(worker, STREAM_ALONE, STREAM_TOGETHER, () -> increment(large, PASSES));
    }
    try (var scope = VERIFY.enter()) {
      long calls = 1 + 2 * ROUNDS;
      return wrongCells(small, calls * smallPasses) + wrongCells(large, calls * PASSES);
    }
  }

  private void compare(int worker, Region alone, Region together, Runnable kernel)
      throws InterruptedException, BrokenBarrierException {
    for (int turn = 0; turn < job.threads(); turn++) {
      team.barrier();
      if (turn == worker) {
        try (var scope = alone.enter()) {
          kernel.run();
        }
      }
    }
    team.barrier();
    try (var scope = together.enter()) {
      kernel.run();
    }
  }

  private static void increment(long[] cells, int passes) {
    for (int pass = 0; pass < passes; pass++) {
      increment(cells);
    }
  }

  private static void increment(long[] cells) {
    for (int i = 0; i < cells.length; i++) {
      cells[i]++;
    }
  }

  private static long wrongCells(long[] cells, long expected) {
    return Arrays.stream(cells).filter(cell -> cell != expected).count();
  }
}
