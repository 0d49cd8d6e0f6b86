package io.codaprof.examples.bottlenecks;

import io.codaprof.Coda;
import io.codaprof.Region;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;

/**
 * Tasks that are too fine. Adds up the first odd numbers, which gives a square. The first worker
 * makes a task of every 16 numbers, so handing a task over costs more than running it.
 */
public final class FineTasks {
  private static final Region SUBMIT = Coda.region("submit");
  private static final Region TAKE = Coda.region("take", Region.Role.WAIT);
  private static final Region TASK = Coda.region("task");

  private static final int GRAIN = 16;
  private static final int QUEUE_LENGTH = 1024;
  private static final long NO_MORE = -1;

  /** A task is the index of its first number. */
  private final BlockingQueue<Long> queue = new ArrayBlockingQueue<>(QUEUE_LENGTH);

  private FineTasks() {}

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    SmallProgram.Usage usage =
        new SmallProgram.Usage("FineTasks", "tasks of each rank", 3_000_000, 100_000_000, 8);
    SmallProgram.launch(args, usage, new FineTasks()::run);
  }

  private boolean run(SmallProgram job) throws InterruptedException, ExecutionException {
    long sum = new Team(job.threads()).sum(worker -> worker == 0 ? produce(job) : consume());
    long numbers = (long) job.ranks() * job.size() * GRAIN;
    // If the sum overflows, so does the square, to the same value.
    return SmallProgram.sumOverRanks(sum) == numbers * numbers;
  }

  /** Runs a task itself when the queue is full, and helps to empty it at the end. */
  private long produce(SmallProgram job) throws InterruptedException {
    long sum = 0;
    for (int i = 0; i < job.size(); i++) {
      long first = ((long) job.rank() * job.size() + i) * GRAIN;
      boolean queued;
      try (var scope = SUBMIT.enter()) {
        queued = queue.offer(first);
      }
      sum += queued ? 0 : task(first);
    }
    for (Long first = queue.poll(); first != null; first = queue.poll()) {
      sum += task(first);
    }
    for (int i = 1; i < job.threads(); i++) {
      queue.put(NO_MORE);
    }
    return sum;
  }

  private long consume() throws InterruptedException {
    long sum = 0;
    for (long first = take(); first != NO_MORE; first = take()) {
      sum += task(first);
    }
    return sum;
  }

  private long take() throws InterruptedException {
    try (var scope = TAKE.enter()) {
      return queue.take();
    }
  }

  private static long task(long first) {
    try (var scope = TASK.enter()) {
      long sum = 0;
      for (long i = first; i < first + GRAIN; i++) {
        sum += 2 * i + 1;
      }
      return sum;
    }
  }
}
