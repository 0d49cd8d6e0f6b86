package io.codaprof.examples.diagnosis;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * The main thread assembles each system alone, and then two workers solve it. The cure lets them
 * assemble too.
 */
public final class SerialSection {
  private static final int ROWS = 200;
  private static final int STEPS = 40;

  private SerialSection() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, SerialSection::run);
  }

  private static double run(Trial trial) throws InterruptedException, ExecutionException {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    double[] rows = new double[ROWS];
    int half = ROWS / 2;
    double sum = 0;
    for (int step = 0; step < STEPS; step++) {
      sum +=
          trial.cured()
              ? Trial.sumOfTasks(
                  pool, List.of(() -> assemble(rows, 0, half), () -> assemble(rows, half, ROWS)))
              : assemble(rows, 0, ROWS);
      sum +=
          Trial.sumOfTasks(
              pool, List.of(() -> solve(rows, 0, half), () -> solve(rows, half, ROWS)));
    }
    pool.shutdown();
    return sum;
  }

  private static double assemble(double[] rows, int from, int to) {
    double sum = 0;
    for (int row = from; row < to; row++) {
      double value = 0;
      for (int i = 0; i < 25_000; i++) {
        value = Math.sqrt(value + row + i);
      }
      rows[row] = value;
      sum += value;
    }
    return sum;
  }

  private static double solve(double[] rows, int from, int to) {
    double sum = 0;
    for (int row = from; row < to; row++) {
      double value = 0;
      for (int i = 0; i < 30_000; i++) {
        value = Math.sqrt(value + rows[row]);
      }
      sum += value;
    }
    return sum;
  }
}
