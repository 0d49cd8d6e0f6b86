package io.codaprof.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What the analysis of waiting adds to an MPI call: with the default, and without sampling. */
final class InstantCost {
  private static final double TARGET_NANOS = 100;

  private InstantCost() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    List<Double> without = new ArrayList<>();
    List<Double> with = new ArrayList<>();
    for (int i = 0; i < (quick ? 1 : 7); i++) {
      without.add(nanosPerCall(checkout, "off", quick));
      with.add(nanosPerCall(checkout, "on", quick));
    }
    double added = Statistics.median(with) - Statistics.median(without);
    System.out.println("| Calls | Without instants | With them | Cost | Target |");
    System.out.println("|---|---|---|---|---|");
    System.out.printf(
        "| Irecv, Send and Wait within a rank | %.0f ns | %.0f ns | %+.0f ns | %s |%n",
        Statistics.median(without),
        Statistics.median(with),
        added,
        added <= TARGET_NANOS ? "met" : "missed");
  }

  private static double nanosPerCall(Checkout checkout, String sampling, boolean quick)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("run", "-np", "2", "--device", "multicore"));
    words.addAll(List.of("-o", checkout.scratch().toString(), "-cp", "jmh/target/benchmarks.jar"));
    words.addAll(List.of(CheapCalls.class.getName(), quick ? "100" : "500"));
    return checkout
        .coda(List.of("env", "CODA_SAMPLING=" + sampling), words)
        .number("(\\d+) ns per call");
  }
}
