package io.codaprof.examples.diagnosis;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Two workers share a queue, and one is set to take four times the steps for an item. The cure sets
 * both alike.
 */
public final class SlowWorker {
  private static final int ITEMS = 1000;
  private static final int STEPS = 400_000;

  private SlowWorker() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, SlowWorker::run);
  }

  private static double run(Trial trial) throws InterruptedException, ExecutionException {
    AtomicInteger next = new AtomicInteger();
    ExecutorService pool = Executors.newFixedThreadPool(2);
    int stepsOfSecond = trial.cured() ? STEPS : 4 * STEPS;
    double sum =
        Trial.sumOfTasks(pool, List.of(() -> drain(next, STEPS), () -> drain(next, stepsOfSecond)));
    pool.shutdown();
    return sum;
  }

  private static double drain(AtomicInteger next, int steps) {
    double sum = 0;
    for (int item = next.getAndIncrement(); item < ITEMS; item = next.getAndIncrement()) {
      sum += converge(item, steps);
    }
    return sum;
  }

  private static double converge(int item, int steps) {
    double value = 0;
    for (int i = 0; i < steps; i++) {
      value = Math.sqrt(value + item);
    }
    return value;
  }
}
