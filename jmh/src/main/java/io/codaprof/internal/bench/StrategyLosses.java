package io.codaprof.internal.bench;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.MessageText;
import io.codaprof.internal.aggregate.FileAggregation;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.bench.Bottleneck.Diagnosis;
import io.codaprof.internal.finalization.Summary;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.KeptProcesses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Records four programs with known bottlenecks, and tells what each strategy leaves of them. */
final class StrategyLosses {
  private static final String PACKAGE = "io.codaprof.examples.bottlenecks.";

  /** A file that a strategy made, and what it shows. */
  record Remains(Summary summary, Diagnosis diagnosis) {}

  private StrategyLosses() {}

  static void run(Checkout checkout) throws IOException, InterruptedException {
    Map<Bottleneck, Map<Aggregation, Remains>> results = new EnumMap<>(Bottleneck.class);
    for (Bottleneck each : Bottleneck.values()) {
      results.put(each, underEveryStrategy(each, record(checkout, each), checkout.scratch()));
    }
    System.out.print("| Strategy |");
    results.keySet().forEach(each -> System.out.print(" `" + each.program + "` |"));
    System.out.println("\n|---|" + "---|".repeat(results.size()));
    for (Aggregation strategy : Aggregation.values()) {
      System.out.print("| `" + strategy.keyword() + "` |");
      results.values().forEach(column -> System.out.print(cell(column, strategy)));
      System.out.println();
    }
    int cores = Runtime.getRuntime().availableProcessors();
    System.out.println("\nUnder `none`, on " + cores + " cores:\n");
    results.forEach(
        (each, column) ->
            System.out.printf(
                "- `%s`: %s.%n",
                each.program, of(column, Aggregation.NONE).diagnosis().evidence()));
  }

  static Map<Aggregation, Remains> underEveryStrategy(
      Bottleneck bottleneck, Path recording, Path scratch) throws IOException {
    Path directory = Files.createTempDirectory(scratch, "aggregated");
    Map<Aggregation, Remains> results = new EnumMap<>(Aggregation.class);
    try (CubeFile recorded = CubeFile.open(recording)) {
      for (Aggregation strategy : Aggregation.values()) {
        Path target = directory.resolve(strategy.keyword() + ".cubex");
        Summary summary =
            new FileAggregation(recorded, strategy, KeptProcesses.ALL)
                .write(target, false, Long.MAX_VALUE, Progress.NONE)
                .summary();
        try (CubeFile aggregated = CubeFile.open(target)) {
          results.put(strategy, new Remains(summary, bottleneck.diagnose(aggregated)));
        }
      }
    }
    return results;
  }

  private static Path record(Checkout checkout, Bottleneck bottleneck)
      throws IOException, InterruptedException {
    Path directory = checkout.scratch().resolve(bottleneck.program);
    List<String> words = new ArrayList<>(List.of("run", "--no-agent", "-np", "1"));
    words.addAll(List.of("--aggregation", "none", "-o", directory.toString()));
    words.addAll(List.of("-cp", Checkout.EXAMPLES, PACKAGE + bottleneck.program));
    String output = checkout.coda(words).output();
    if (!output.contains("workers: verified")) {
      throw new IOException(bottleneck.program + " gave a wrong result:\n" + output);
    }
    return directory;
  }

  private static String cell(Map<Aggregation, Remains> column, Aggregation strategy) {
    Remains remains = of(column, strategy);
    return " %s (%s): %s |"
        .formatted(
            MessageText.size(remains.summary().fileBytes()),
            MessageText.size(remains.summary().dataBytes()),
            remains.diagnosis().verdict());
  }

  private static Remains of(Map<Aggregation, Remains> column, Aggregation strategy) {
    return Objects.requireNonNull(column.get(strategy));
  }
}
