package io.codaprof.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table of what Coda, async-profiler's sampling and another checkout add to programs. Each is
 * judged against the runs with {@code --no-agent} of its own checkout, in the same round.
 */
final class OverheadTable {
  /** One run, in seconds. The options belong right after the word {@code run}. */
  interface Trial {
    double seconds(Checkout checkout, List<String> options) throws Exception;
  }

  private record Way(Checkout checkout, List<String> options) {}

  /** A profiler, with the indexes of its way of running and of its baseline. */
  private record Profiler(String name, int way, int baseline) {}

  private static final String NO_AGENT = "--no-agent";

  private final int rounds;
  private final List<Way> ways = new ArrayList<>();
  private final List<Profiler> profilers = new ArrayList<>();

  /** For each row, each profiler's ratio in each round. */
  private final List<List<List<Double>>> rows = new ArrayList<>();

  OverheadTable(Checkout ours, @Nullable Checkout theirs, int rounds) throws IOException {
    this.rounds = rounds;
    String sampling = AsyncProfilerFlag.of(ours.scratch(), "event=itimer,interval=10ms");
    ways.add(new Way(ours, List.of()));
    ways.add(new Way(ours, List.of(NO_AGENT)));
    ways.add(new Way(ours, List.of(NO_AGENT, sampling)));
    profilers.add(new Profiler("Coda", 0, 1));
    profilers.add(new Profiler("async-profiler", 2, 1));
    if (theirs != null) {
      ways.add(new Way(theirs, List.of()));
      ways.add(new Way(theirs, List.of(NO_AGENT)));
      profilers.add(new Profiler(theirs.root().toString(), 3, 4));
    }
  }

  /** Also runs an empty job in each way, since a first command may build or fill caches. */
  void printHeader() throws IOException, InterruptedException {
    for (Way way : ways) {
      List<String> words = new ArrayList<>(List.of("run", "-np", "2"));
      words.addAll(way.options());
      words.addAll(List.of("-o", way.checkout().scratch().toString(), "-cp", Checkout.EXAMPLES));
      words.addAll(List.of("io.codaprof.examples.ring.Ring", "0"));
      way.checkout().coda(words);
    }
    System.out.printf("Median (least to most) of %d rounds.%n%n", rounds);
    System.out.printf(
        "| Program | Alone | %s | Target |%n|%s%n",
        profilers.stream().map(Profiler::name).collect(Collectors.joining(" | ")),
        "---|".repeat(profilers.size() + 3));
  }

  /** The target is the largest ratio that Coda may have; null if the row has none. */
  void printRow(String label, @Nullable Double target, Trial trial) throws Exception {
    double[][] seconds = new double[ways.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < ways.size(); turn++) {
        // Every other round goes backwards, so that a drift of the machine touches all alike.
        int way = round % 2 == 0 ? turn : ways.size() - 1 - turn;
        seconds[way][round] = trial.seconds(ways.get(way).checkout(), ways.get(way).options());
      }
    }
    List<List<Double>> ratios = new ArrayList<>();
    for (Profiler each : profilers) {
      ratios.add(
          IntStream.range(0, rounds)
              .mapToObj(round -> seconds[each.way()][round] / seconds[each.baseline()][round])
              .toList());
    }
    rows.add(ratios);
    List<Double> alone = IntStream.range(0, rounds).mapToObj(round -> seconds[1][round]).toList();
    String time =
        "%.2f s (%.2f to %.2f)"
            .formatted(Statistics.median(alone), Collections.min(alone), Collections.max(alone));
    print(label, time, ratios, target);
  }

  /** The geometric mean of the rows so far, taken in each round. */
  void printMean(double target) {
    List<List<Double>> means = new ArrayList<>();
    for (int i = 0; i < profilers.size(); i++) {
      int profiler = i;
      means.add(IntStream.range(0, rounds).mapToObj(round -> mean(profiler, round)).toList());
    }
    print("Geometric mean", "", means, target);
  }

  private double mean(int profiler, int round) {
    return Math.exp(
        rows.stream().mapToDouble(row -> Math.log(row.get(profiler).get(round))).sum()
            / rows.size());
  }

  private static void print(
      String label, String alone, List<List<Double>> ratios, @Nullable Double target) {
    System.out.printf(
        "| %s | %s | %s | %s |%n",
        label,
        alone,
        ratios.stream().map(OverheadTable::describe).collect(Collectors.joining(" | ")),
        target == null
            ? ""
            : "%+.0f%%, %s"
                .formatted(
                    percent(target),
                    Statistics.median(ratios.get(0)) <= target ? "met" : "missed"));
  }

  private static String describe(List<Double> ratios) {
    return "%+.1f%% (%+.0f to %+.0f)"
        .formatted(
            percent(Statistics.median(ratios)),
            percent(Collections.min(ratios)),
            percent(Collections.max(ratios)));
  }

  private static double percent(double ratio) {
    return 100 * (ratio - 1);
  }
}
