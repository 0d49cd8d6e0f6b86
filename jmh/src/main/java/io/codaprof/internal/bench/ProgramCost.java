package io.codaprof.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** How much the agent, with default settings, slows the call-heavy example down. */
final class ProgramCost {
  private static final String RAY_TRACER = "io.codaprof.examples.rays.RayTracer";
  private static final String OWN_TIME = "compute time ([0-9.]+) s, verified";

  private ProgramCost() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    System.out.println(
        "| Program | Alone | Under the agent | Ratio | Added outside its own time |");
    System.out.println("|---|---|---|---|---|");
    for (String ranks : List.of("1", "2")) {
      List<Checkout.Run> alone = new ArrayList<>();
      List<Checkout.Run> measured = new ArrayList<>();
      for (int i = 0; i < (quick ? 1 : 5); i++) {
        alone.add(render(checkout, ranks, false));
        measured.add(render(checkout, ranks, true));
      }
      System.out.printf(
          "| Ray tracer, -np %s | %.3f s | %.3f s | %.3f | %.2f s |%n",
          ranks,
          ownTime(alone),
          ownTime(measured),
          ownTime(measured) / ownTime(alone),
          otherTime(measured) - otherTime(alone));
    }
  }

  private static Checkout.Run render(Checkout checkout, String ranks, boolean agent)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("run", "-np", ranks));
    words.addAll(agent ? List.of() : List.of("--no-agent"));
    words.addAll(List.of("-o", checkout.scratch().toString(), "-cp", Checkout.EXAMPLES));
    words.add(RAY_TRACER);
    return checkout.coda(words);
  }

  private static double ownTime(List<Checkout.Run> runs) {
    return Statistics.median(runs.stream().map(run -> run.number(OWN_TIME)).toList());
  }

  private static double otherTime(List<Checkout.Run> runs) {
    return Statistics.median(runs.stream().map(r -> r.seconds() - r.number(OWN_TIME)).toList());
  }
}
