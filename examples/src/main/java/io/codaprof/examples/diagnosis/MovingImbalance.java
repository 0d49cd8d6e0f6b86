package io.codaprof.examples.diagnosis;

/**
 * A front that needs refining wanders through the ranks' blocks, before a larger and even step. The
 * cure deals the cells out in turn.
 */
public final class MovingImbalance {
  private static final int CELLS = 1000;
  private static final int FRONT = 50;
  private static final int STEPS = 100;

  private MovingImbalance() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, MovingImbalance::run);
  }

  private static double run(Trial trial) {
    double total = 0;
    for (int step = 0; step < STEPS; step++) {
      double own = refine(trial, step * FRONT % CELLS) + diffuse(CELLS / trial.ranks());
      total += Trial.sumOverRanks(own);
    }
    return total;
  }

  private static double refine(Trial trial, int front) {
    double sum = 0;
    for (int cell = front; cell < front + FRONT; cell++) {
      int owner = trial.cured() ? cell % trial.ranks() : cell * trial.ranks() / CELLS;
      double value = 0;
      for (int i = 0; owner == trial.rank() && i < 30_000; i++) {
        value = Math.sqrt(value + cell + i);
      }
      sum += value;
    }
    return sum;
  }

  private static double diffuse(int cells) {
    double value = 0;
    for (int i = 0; i < cells * 3500; i++) {
      value = Math.sqrt(value + i);
    }
    return value;
  }
}
