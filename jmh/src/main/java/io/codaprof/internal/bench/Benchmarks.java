package io.codaprof.internal.bench;

import java.nio.file.Path;
import java.util.List;

/** What {@code scripts/bench} runs: {@code SCRATCH_DIRECTORY [--quick]}. */
public final class Benchmarks {
  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    PairCost.run(Path.of(args[0]), List.of(args).contains("--quick"));
  }
}
