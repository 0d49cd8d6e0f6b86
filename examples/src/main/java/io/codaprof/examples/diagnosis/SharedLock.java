package io.codaprof.examples.diagnosis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Two workers fill a table, and compute each entry while they hold its lock. The cure computes
 * first.
 */
public final class SharedLock {
  private static final int KEYS = 2000;

  private SharedLock() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, SharedLock::run);
  }

  private static double run(Trial trial) throws InterruptedException, ExecutionException {
    Map<Integer, Double> table = new HashMap<>();
    ExecutorService pool = Executors.newFixedThreadPool(2);
    double sum =
        Trial.sumOfTasks(pool, List.of(() -> fill(trial, table, 0), () -> fill(trial, table, 1)));
    pool.shutdown();
    return sum;
  }

  private static double fill(Trial trial, Map<Integer, Double> table, int first) {
    double sum = 0;
    for (int key = first; key < KEYS; key += 2) {
      double value = trial.cured() ? price(key) : 0;
      synchronized (table) {
        value = trial.cured() ? value : price(key);
        table.put(key, value);
      }
      sum += value + check(value);
    }
    return sum;
  }

  private static double price(int key) {
    double value = 0;
    for (int i = 0; i < 160_000; i++) {
      value = Math.sqrt(value + key + i);
    }
    return value;
  }

  private static double check(double price) {
    double value = 0;
    for (int i = 0; i < 30_000; i++) {
      value = Math.sqrt(value + price);
    }
    return value;
  }
}
