package io.codaprof.internal.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link EnterExit} and prints each cost as a multiple of two clock reads. */
final class PairCost {
  private static final String FLOOR = "twoClockReads";

  private PairCost() {}

  static void run(Path scratch, boolean quick) throws RunnerException {
    Map<String, List<Double>> nanos = new LinkedHashMap<>();
    Map<String, List<Double>> bytes = new LinkedHashMap<>();
    // One fork of each in turn, so that a drift of the machine touches all alike.
    for (int fork = 0; fork < (quick ? 1 : 5); fork++) {
      for (RunResult result : new Runner(options(scratch)).run()) {
        String name = result.getPrimaryResult().getLabel();
        Result<?> allocation = result.getSecondaryResults().get("gc.alloc.rate.norm");
        add(nanos, name, result.getPrimaryResult().getScore());
        add(bytes, name, allocation == null ? Double.NaN : allocation.getScore());
      }
    }
    double floor = Statistics.median(nanos.getOrDefault(FLOOR, List.of()));
    System.out.println("| Pair | ns | Two clock reads | Bytes |\n|---|---|---|---|");
    nanos.forEach(
        (name, forks) ->
            System.out.printf(
                "| %s | %.1f | %.2f | %.2f |%n",
                name,
                Statistics.median(forks),
                Statistics.median(forks) / floor,
                Statistics.median(bytes.getOrDefault(name, List.of()))));
  }

  private static void add(Map<String, List<Double>> samples, String name, double value) {
    samples.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
  }

  private static Options options(Path scratch) {
    return new OptionsBuilder()
        .include(EnterExit.class.getName())
        .forks(1)
        .warmupIterations(2)
        .warmupTime(TimeValue.milliseconds(400))
        .measurementIterations(3)
        .measurementTime(TimeValue.milliseconds(300))
        .addProfiler(GCProfiler.class)
        .jvmArgsAppend("-Dcoda.summary=off", "-Dcoda.experiment_directory=" + scratch)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT)
        .build();
  }
}
