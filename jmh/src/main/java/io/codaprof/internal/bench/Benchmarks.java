package io.codaprof.internal.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What {@code scripts/bench} runs: {@code SCRATCH_DIRECTORY [--quick] [NAME...]}. */
public final class Benchmarks {
  private interface Benchmark {
    void run(Checkout checkout, boolean quick) throws Exception;
  }

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("pair", (checkout, quick) -> PairCost.run(checkout.scratch(), quick));
    all.put("programs", ProgramCost::run);
    all.put("finalization", FinalizationTime::againstBaseline);
    all.put("ranks", FinalizationTime::overRanks);
    all.put("writer", WriterSpeed::run);
    all.put("strategies", StrategyCost::run);
    all.put("losses", (checkout, quick) -> StrategyLosses.run(checkout));
    all.put("system-tree", TreeScale::run);
    all.put("pipeline", PipelineMemory::run);
    all.put("viewer", ViewerSpeed::run);
    all.put("models", ModelAccuracy::run);
    all.put("replay", ReplayScale::run);
    all.put("prediction", PredictionAccuracy::run);

    List<String> chosen = new ArrayList<>(List.of(args).subList(1, args.length));
    boolean quick = chosen.remove("--quick");
    if (!all.keySet().containsAll(chosen)) {
      System.err.println("Usage: scripts/bench [--quick] " + all.keySet());
      System.exit(2);
    }
    long start = System.nanoTime();
    for (Map.Entry<String, Benchmark> each : all.entrySet()) {
      if (chosen.isEmpty() || chosen.contains(each.getKey())) {
        System.out.println("\n## " + each.getKey() + "\n");
        each.getValue().run(new Checkout(Path.of(args[0])), quick);
      }
    }
    System.out.printf("%nThe benchmarks took %.1f minutes.%n", (System.nanoTime() - start) / 60e9);
  }
}
