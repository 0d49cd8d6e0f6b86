package io.codaprof.examples.stealing;

import io.codaprof.Coda;
import io.codaprof.examples.bottlenecks.SmallProgram;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.LongAdder;

/** Counts primes on a work-stealing scheduler, once for each of several sizes of its queues. */
public final class WorkStealing {
  private static final int[] CAPACITIES = {1, 4, 64};
  private static final int GRAIN = 250;
  private static final SmallProgram.Usage USAGE =
      new SmallProgram.Usage("WorkStealing", "numbers to test", 2_000_000, 100_000_000, 4);

  private WorkStealing() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SmallProgram.launch(args, USAGE, WorkStealing::run);
  }

  private static boolean run(SmallProgram job) throws InterruptedException {
    long expected = primesIn(0, job.size());
    boolean verified = true;
    for (int capacity : CAPACITIES) {
      Scheduler scheduler = new Scheduler(job.threads(), capacity);
      LongAdder primes = new LongAdder();
      scheduler.run(
          worker -> count(worker, 0, job.size(), primes), Coda.region("queues_of_" + capacity));
      verified &= primes.sum() == expected;
      long steals = SmallProgram.sumOverRanks(scheduler.steals.sum());
      long failed = SmallProgram.sumOverRanks(scheduler.failedSteals.sum());
      if (job.rank() == 0) {
        System.out.println(
            "queues of " + capacity + ": " + steals + " steals, " + failed + " failed");
      }
    }
    return verified;
  }

  /** Gives the upper half away until what remains is small. */
  private static void count(Scheduler.Worker worker, int from, int to, LongAdder primes) {
    int end = to;
    while (end - from > GRAIN) {
      int upperEnd = end;
      int middle = (from + end) >>> 1;
      worker.fork(next -> count(next, middle, upperEnd, primes));
      end = middle;
    }
    primes.add(primesIn(from, end));
  }

  private static long primesIn(int from, int to) {
    long count = 0;
    for (int number = Math.max(2, from); number < to; number++) {
      int divisor = 2;
      while (divisor * divisor <= number && number % divisor != 0) {
        divisor++;
      }
      count += divisor * divisor > number ? 1 : 0;
    }
    return count;
  }
}
