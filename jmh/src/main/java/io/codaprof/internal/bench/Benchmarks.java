package io.codaprof.internal.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What {@code scripts/bench} runs: {@code SCRATCH [--quick] [--against DIR] [--programs DIR]
 * [NAME...]}.
 */
public final class Benchmarks {
  private interface Benchmark {
    void run(Checkout checkout, boolean quick) throws Exception;
  }

  private interface Rows {
    void print(SideBySide table, boolean quick) throws Exception;
  }

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Checkout ours = new Checkout(Path.of("").toAbsolutePath(), Path.of(args[0]));
    List<String> chosen = new ArrayList<>(List.of(args).subList(1, args.length));
    boolean quick = chosen.remove("--quick");
    Map<String, Benchmark> all = againstTargets();
    int folder = chosen.indexOf("--programs");
    if (folder >= 0 && folder + 1 < chosen.size()) {
      Path directory = Path.of(chosen.remove(folder + 1));
      chosen.remove(folder);
      all.put("validation", (checkout, fewer) -> Validation.run(checkout, directory, fewer));
    } else if (chosen.contains("validation")) {
      refuse("The validation needs --programs DIR, a folder with " + ListedProgram.LIST);
    }
    int option = chosen.indexOf("--against");
    if (option >= 0 && option + 1 < chosen.size()) {
      Checkout theirs = new Checkout(Path.of(chosen.remove(option + 1)), ours.scratch());
      chosen.remove(option);
      if (!Files.isRegularFile(theirs.codaJar())) {
        refuse(
            theirs.codaJar() + " is missing. Build that checkout: mvn -Dquick -DskipTests package");
      }
      all = against(theirs);
    }
    if (!all.keySet().containsAll(chosen)) {
      refuse("Usage: scripts/bench [--quick] [--against DIR] [--programs DIR] " + all.keySet());
    }
    long start = System.nanoTime();
    for (Map.Entry<String, Benchmark> each : all.entrySet()) {
      if (chosen.isEmpty() || chosen.contains(each.getKey())) {
        System.out.println("\n## " + each.getKey() + "\n");
        each.getValue().run(ours, quick);
      }
    }
    System.out.printf("%nThe benchmarks took %.1f minutes.%n", (System.nanoTime() - start) / 60e9);
  }

  private static Map<String, Benchmark> againstTargets() {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("pair", PairCost::run);
    all.put("programs", ProgramCost::run);
    all.put("instants", InstantCost::run);
    all.put("traced-pair", PairCost::traced);
    all.put("trace-size", (checkout, quick) -> TraceSize.run(checkout));
    all.put("sampling", SamplingAccuracy::run);
    all.put("findings", (checkout, quick) -> FindingAccuracy.run(checkout));
    all.put("finalization", FinalizationTime::againstBaseline);
    all.put("ranks", FinalizationTime::overRanks);
    all.put("writer", WriterSpeed::run);
    all.put("strategies", StrategyCost::run);
    all.put("losses", (checkout, quick) -> StrategyLosses.run(checkout));
    all.put("system-tree", TreeScale::run);
    all.put("pipeline", PipelineMemory::run);
    all.put("viewer", ViewerSpeed::run);
    all.put("timeline", TimelineSpeed::run);
    all.put("fits", (checkout, quick) -> FitAccuracy.run(quick ? 100 : 500, FitAccuracy.SEED));
    all.put("analyze", AnalysisSpeed::run);
    all.put("replay", ReplayScale::run);
    return all;
  }

  /** The benchmarks that use only the command and the public API, which every release has. */
  private static Map<String, Benchmark> against(Checkout theirs) {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("pair", sideBySide(theirs, (table, quick) -> PairCost.sideBySide(table)));
    all.put("programs", sideBySide(theirs, ProgramCost::sideBySide));
    all.put("finalization", sideBySide(theirs, FinalizationTime::sideBySide));
    return all;
  }

  private static Benchmark sideBySide(Checkout theirs, Rows rows) {
    return (ours, quick) -> {
      // A stale checkout builds itself, which must not fall into a timed run.
      theirs.coda(List.of("classpath"));
      SideBySide table = new SideBySide(ours, theirs, quick ? 4 : 10);
      table.printHeader();
      rows.print(table, quick);
    };
  }

  private static void refuse(String message) {
    System.err.println(message);
    System.exit(2);
  }
}
