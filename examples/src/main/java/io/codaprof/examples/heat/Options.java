package io.codaprof.examples.heat;

import java.util.List;
import java.util.stream.Stream;

/** The solver's command line. */
record Options(int size, int steps, List<Integer> threads, int skew) {
  static final String USAGE =
      """
      Usage: HeatSolver [--size N] [--steps N] [--threads N[,N...]] [--skew N]
        --size     cells along each edge of the plate (2048)
        --steps    time steps (150)
        --threads  workers of each rank; a list is repeated over the ranks (4)
        --skew     the last worker gets this many times the rows of another; 1 is fair (20)""";

  static Options parse(String[] arguments, int ranks) {
    int size = 2048;
    int steps = 150;
    List<Integer> threads = List.of(4);
    int skew = 20;
    for (int i = 0; i < arguments.length; i += 2) {
      String name = arguments[i];
      String value = i + 1 < arguments.length ? arguments[i + 1] : "";
      switch (name) {
        case "--size" -> size = positive(name, value);
        case "--steps" -> steps = positive(name, value);
        case "--skew" -> skew = positive(name, value);
        case "--threads" ->
            threads = Stream.of(value.split(",", -1)).map(each -> positive(name, each)).toList();
        default -> throw new IllegalArgumentException("Unknown option " + name);
      }
    }
    if (size < ranks) {
      throw new IllegalArgumentException("--size must be at least the number of ranks, " + ranks);
    }
    return new Options(size, steps, threads, skew);
  }

  private static int positive(String name, String value) {
    if (!value.matches("[1-9][0-9]{0,8}")) {
      throw new IllegalArgumentException(name + " takes a positive number, not '" + value + "'");
    }
    return Integer.parseInt(value);
  }

  int threadsOf(int rank) {
    return threads.get(rank % threads.size());
  }
}
