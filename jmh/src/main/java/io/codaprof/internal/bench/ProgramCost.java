package io.codaprof.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** How much the agent, with default settings, slows the call-heavy example down. */
final class ProgramCost {
  private static final String RAY_TRACER = "io.codaprof.examples.rays.RayTracer";
  private static final String OWN_TIME = "compute time ([0-9.]+) s, verified";

  private record Case(String ranks, String size) {}

  /** The long run tells the cost of warming up from a cost that lasts. */
  private static final List<Case> CASES =
      List.of(new Case("1", "2048"), new Case("2", "2048"), new Case("2", "4096"));

  private ProgramCost() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    System.out.println(
        "| Program | Alone | Under the agent | Ratio | Added outside its own time |");
    System.out.println("|---|---|---|---|---|");
    for (Case each : quick ? CASES.subList(0, 2) : CASES) {
      List<Checkout.Run> alone = new ArrayList<>();
      List<Checkout.Run> measured = new ArrayList<>();
      for (int i = 0; i < (quick ? 1 : 3); i++) {
        alone.add(render(checkout, each, false));
        measured.add(render(checkout, each, true));
      }
      System.out.printf(
          "| Ray tracer, %s pixels wide, -np %s | %.3f s | %.3f s | %.3f | %.2f s |%n",
          each.size(),
          each.ranks(),
          ownTime(alone),
          ownTime(measured),
          ownTime(measured) / ownTime(alone),
          otherTime(measured) - otherTime(alone));
    }
  }

  private static Checkout.Run render(Checkout checkout, Case job, boolean agent)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("run", "-np", job.ranks()));
    words.addAll(agent ? List.of() : List.of("--no-agent"));
    words.addAll(List.of("-o", checkout.scratch().toString(), "-cp", Checkout.EXAMPLES));
    words.addAll(List.of(RAY_TRACER, "--size", job.size()));
    return checkout.coda(words);
  }

  private static double ownTime(List<Checkout.Run> runs) {
    return Statistics.median(runs.stream().map(run -> run.number(OWN_TIME)).toList());
  }

  private static double otherTime(List<Checkout.Run> runs) {
    return Statistics.median(runs.stream().map(r -> r.seconds() - r.number(OWN_TIME)).toList());
  }
}
