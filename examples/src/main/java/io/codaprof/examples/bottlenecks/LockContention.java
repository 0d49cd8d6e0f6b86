package io.codaprof.examples.bottlenecks;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lock contention. The workers of a rank count keys in one table behind one lock. The third
 * worker's batches are 20 times as large as the others', so it holds the lock most of the time.
 */
public final class LockContention {
  private static final Region PREPARE = Coda.region("prepare");
  private static final Region ACQUIRE = Coda.region("acquire", Region.Role.WAIT);
  private static final Region LOCKED = Coda.region("locked");
  private static final Region VERIFY = Coda.region("verify");

  private static final int KEYS = 4096;
  private static final int BATCH = 1000;
  private static final int GREEDY_WORKER = 2;
  private static final int GREEDY_BATCH = 20 * BATCH;

  private final Lock lock = new ReentrantLock(true);
  private final Map<Integer, Long> counts = new TreeMap<>();

  private LockContention() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SmallProgram.Usage usage =
        new SmallProgram.Usage("LockContention", "batches of each worker", 400, 1_000_000, 8);
    SmallProgram.launch(args, usage, new LockContention()::run);
  }

  private boolean run(SmallProgram job) throws InterruptedException, ExecutionException {
    Team team = new Team(job.threads());
    long sumOfKeys = team.sum(worker -> count(job, team, worker));
    try (var scope = VERIFY.enter()) {
      return sumOfKeys
          == counts.entrySet().stream().mapToLong(e -> e.getKey() * e.getValue()).sum();
    }
  }

  /** Returns the sum of the keys that it counted. */
  private long count(SmallProgram job, Team team, int worker)
      throws InterruptedException, BrokenBarrierException {
    SplittableRandom random = new SplittableRandom((long) job.rank() * job.threads() + worker);
    int[] batch = new int[worker == GREEDY_WORKER ? GREEDY_BATCH : BATCH];
    long sum = 0;
    team.barrier();
    for (int i = 0; i < job.size(); i++) {
      try (var scope = PREPARE.enter()) {
        Arrays.setAll(batch, unused -> random.nextInt(1, KEYS + 1));
        sum += Arrays.stream(batch).sum();
      }
      add(batch);
    }
    return sum;
  }

  private void add(int[] batch) {
    ACQUIRE.enter();
    lock.lock();
    try {
      ACQUIRE.exit();
      try (var scope = LOCKED.enter()) {
        for (int key : batch) {
          counts.merge(key, 1L, Long::sum);
        }
      }
    } finally {
      lock.unlock();
    }
  }
}
