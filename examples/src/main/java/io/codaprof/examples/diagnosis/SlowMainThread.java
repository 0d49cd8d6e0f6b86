package io.codaprof.examples.diagnosis;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The main thread hands a quarter of the rows to a worker and keeps the rest. The cure halves them.
 */
public final class SlowMainThread {
  private static final int ROWS = 400;
  private static final int FRAMES = 50;

  private SlowMainThread() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, SlowMainThread::run);
  }

  private static double run(Trial trial) throws InterruptedException, ExecutionException {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    int split = trial.cured() ? ROWS / 2 : ROWS / 4;
    double sum = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
      Future<Double> top = pool.submit(() -> shade(0, split));
      sum += shade(split, ROWS) + top.get();
    }
    pool.shutdown();
    return sum;
  }

  private static double shade(int from, int to) {
    double sum = 0;
    for (int row = from; row < to; row++) {
      double light = 0;
      for (int column = 0; column < 20_000; column++) {
        light = Math.sqrt(light + row + column);
      }
      sum += light;
    }
    return sum;
  }
}
