package io.codaprof.examples.diagnosis;

/**
 * Each rank has a block of the rows of a triangle of pairs. The cure deals the rows out in turn.
 */
public final class StaticImbalance {
  private static final int BODIES = 3000;
  private static final int STEPS = 200;

  private StaticImbalance() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, StaticImbalance::run);
  }

  private static double run(Trial trial) {
    double energy = 0;
    int block = BODIES / trial.ranks();
    for (int step = 0; step < STEPS; step++) {
      double own =
          trial.cured()
              ? potential(trial.rank(), BODIES, trial.ranks(), step)
              : potential(trial.rank() * block, (trial.rank() + 1) * block, 1, step);
      energy += Trial.sumOverRanks(own);
    }
    return energy;
  }

  private static double potential(int from, int to, int stride, int step) {
    double sum = 0;
    for (int i = from; i < to; i += stride) {
      for (int j = 0; j < i; j++) {
        sum += 1 / Math.sqrt((double) (i - j) * (i - j) + step);
      }
    }
    return sum;
  }
}
