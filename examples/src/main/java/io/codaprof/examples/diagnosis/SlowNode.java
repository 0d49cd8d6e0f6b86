package io.codaprof.examples.diagnosis;

/**
 * The last rank stands for a node of half the speed, by doing all arithmetic twice. The cure moves
 * it to a sound one. Give the ranks nodes with {@code -Dcoda.node_name=node%r}.
 */
public final class SlowNode {
  private static final int STEPS = 80;

  private SlowNode() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, SlowNode::run);
  }

  private static double run(Trial trial) {
    int slowness = trial.rank() == trial.ranks() - 1 && !trial.cured() ? 2 : 1;
    double total = 0;
    for (int step = 0; step < STEPS; step++) {
      total += Trial.sumOverRanks(advect(slowness) + project(slowness));
      total += Trial.sumOverRanks(react(slowness));
    }
    return total;
  }

  private static double advect(int slowness) {
    double value = 0;
    for (int i = 0; i < slowness * 1_000_000; i++) {
      value = Math.sqrt(value + 2);
    }
    return value;
  }

  private static double project(int slowness) {
    double value = 0;
    for (int i = 0; i < slowness * 700_000; i++) {
      value = Math.sqrt(value + 3);
    }
    return value;
  }

  private static double react(int slowness) {
    double value = 0;
    for (int i = 0; i < slowness * 500_000; i++) {
      value = Math.sqrt(value + 5);
    }
    return value;
  }
}
