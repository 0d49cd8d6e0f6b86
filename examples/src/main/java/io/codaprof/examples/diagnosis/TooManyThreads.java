package io.codaprof.examples.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A team of 64 threads meets after each step, however few the cores are. The cure starts one for
 * each core.
 */
public final class TooManyThreads {
  private static final int CELLS = 128;
  private static final int STEPS = 1500;

  private TooManyThreads() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, TooManyThreads::run);
  }

  private static double run(Trial trial) throws InterruptedException, ExecutionException {
    int threads = trial.cured() ? Runtime.getRuntime().availableProcessors() : 64;
    CyclicBarrier barrier = new CyclicBarrier(threads);
    List<Callable<Double>> team = new ArrayList<>();
    for (int i = 0; i < threads; i++) {
      int from = CELLS * i / threads;
      int to = CELLS * (i + 1) / threads;
      team.add(() -> simulate(from, to, barrier));
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    double sum = Trial.sumOfTasks(pool, team);
    pool.shutdown();
    return sum;
  }

  private static double simulate(int from, int to, CyclicBarrier barrier)
      throws InterruptedException, BrokenBarrierException {
    double sum = 0;
    for (int step = 0; step < STEPS; step++) {
      sum += update(from, to);
      barrier.await();
    }
    return sum;
  }

  private static double update(int from, int to) {
    double sum = 0;
    for (int cell = from; cell < to; cell++) {
      double value = 0;
      for (int i = 0; i < 2000; i++) {
        value = Math.sqrt(value + cell + i);
      }
      sum += value;
    }
    return sum;
  }
}
