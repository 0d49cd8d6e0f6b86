package io.codaprof.examples.diagnosis;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A window of recent states is kept, and each state is made of new objects. The cure reuses the
 * oldest.
 */
public final class Garbage {
  private static final int PARTICLES = 20_000;
  private static final int WINDOW = 60;
  private static final int STEPS = 1000;

  private Garbage() {}

  public static void main(String[] args) throws Exception {
    Trial.launch(args, Garbage::run);
  }

  private static double run(Trial trial) {
    Deque<double[][]> window = new ArrayDeque<>();
    double sum = 0;
    for (int step = 0; step < STEPS; step++) {
      double[][] oldest = window.size() == WINDOW ? window.remove() : null;
      double[][] state = trial.cured() && oldest != null ? oldest : newState();
      sum += advance(state, step);
      window.add(state);
    }
    return sum;
  }

  private static double[][] newState() {
    double[][] state = new double[PARTICLES][];
    for (int i = 0; i < PARTICLES; i++) {
      state[i] = new double[2];
    }
    return state;
  }

  private static double advance(double[][] state, int step) {
    double value = 0;
    for (double[] particle : state) {
      for (int i = 0; i < 10; i++) {
        value = Math.sqrt(value + step + i);
      }
      particle[0] = value;
    }
    return value;
  }
}
