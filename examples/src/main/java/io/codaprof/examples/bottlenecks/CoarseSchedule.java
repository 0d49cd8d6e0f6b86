package io.codaprof.examples.bottlenecks;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;

/**
 * Load imbalance. Lists the partitions of the numbers 1 to N, and gives each worker one block of
 * consecutive numbers. The cost grows steeply with the number, so the last worker does most of it.
 */
public final class CoarseSchedule {
  private static final Region BLOCK = Coda.region("block");
  private static final Region VERIFY = Coda.region("verify");

  private CoarseSchedule() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SmallProgram.Usage usage =
        new SmallProgram.Usage("CoarseSchedule", "the largest number to split", 88, 150, 8);
    SmallProgram.launch(args, usage, CoarseSchedule::run);
  }

  private static boolean run(SmallProgram job) throws InterruptedException, ExecutionException {
    Team team = new Team(job.threads());
    long found =
        team.sum(
            worker -> {
              long count = block(job, job.rank() * job.threads() + worker);
              team.barrier();
              return count;
            });
    long total = SmallProgram.sumOverRanks(found);
    try (var scope = VERIFY.enter()) {
      return total == byRecurrence(job.size());
    }
  }

  private static long block(SmallProgram job, int block) {
    int blocks = job.ranks() * job.threads();
    long count = 0;
    try (var scope = BLOCK.enter()) {
      for (int n = block * job.size() / blocks + 1; n <= (block + 1) * job.size() / blocks; n++) {
        count += partitions(n, n);
      }
    }
    return count;
  }

  private static long partitions(int rest, int largestPart) {
    if (rest == 0 || largestPart == 1) {
      return 1;
    }
    long count = 0;
    for (int part = Math.min(rest, largestPart); part > 0; part--) {
      count += partitions(rest - part, part);
    }
    return count;
  }

  private static long byRecurrence(int size) {
    long[] ways = new long[size + 1];
    ways[0] = 1;
    for (int part = 1; part <= size; part++) {
      for (int n = part; n <= size; n++) {
        ways[n] += ways[n - part];
      }
    }
    return Arrays.stream(ways, 1, size + 1).sum();
  }
}
