package io.codaprof.internal.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
    Path programs = takePath(chosen, "--programs");
    Path other = takePath(chosen, "--against");
    Checkout theirs = other == null ? null : new Checkout(other, ours.scratch());
    if (theirs != null && !Files.isRegularFile(theirs.codaJar())) {
      refuse(
          theirs.codaJar() + " is missing. Build that checkout: mvn -Dquick -DskipTests package");
    }
    Map<String, Benchmark> all = theirs == null ? againstTargets() : against(theirs);
    if (programs != null) {
      all.put("overhead", (checkout, fewer) -> OutsideCost.run(checkout, theirs, programs, fewer));
      if (theirs == null) {
        all.put("validation", (checkout, fewer) -> Validation.run(checkout, programs, fewer));
      }
    } else if (chosen.contains("overhead") || chosen.contains("validation")) {
      refuse("Outside programs need --programs DIR, a folder with " + ListedProgram.LIST);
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

  /** Removes the option and its value from the words. */
  private static @Nullable Path takePath(List<String> words, String option) {
    int index = words.indexOf(option);
    if (index < 0 || index + 1 == words.size()) {
      return null;
    }
    words.remove(index);
    return Path.of(words.remove(index));
  }

  private static Map<String, Benchmark> againstTargets() {
    Map<String, Benchmark> all = new LinkedHashMap<>();
    all.put("pair", PairCost::run);
    all.put("programs", (checkout, quick) -> ProgramCost.run(checkout, null, quick));
    all.put("long-run", (checkout, quick) -> ProgramCost.longRun(checkout, null, quick));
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
    all.put("report", ReportTime::run);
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
    all.put("programs", (checkout, quick) -> ProgramCost.run(checkout, theirs, quick));
    all.put("long-run", (checkout, quick) -> ProgramCost.longRun(checkout, theirs, quick));
    all.put(
        "finalization", sideBySide(theirs, (table, quick) -> FinalizationTime.sideBySide(table)));
    all.put("report", sideBySide(theirs, (table, quick) -> ReportTime.sideBySide(table)));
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
