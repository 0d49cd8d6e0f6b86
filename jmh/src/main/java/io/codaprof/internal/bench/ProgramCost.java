package io.codaprof.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** How much the agent, with default settings, slows whole programs down. */
final class ProgramCost {
  private static final String RAYS = "io.codaprof.examples.rays.RayTracer --size ";
  private static final String RING = "io.codaprof.examples.ring.Ring ";
  private static final String OWN_TIME = "compute time ([0-9.]+) s, verified";
  private static final double TARGET_RATIO = 1.03;
  private static final double TARGET_STARTUP_SECONDS = 0.3;

  private record Case(String label, int ranks, String device, String program) {}

  /** The medians without and with the agent. */
  private record Times(double alone, double measured) {}

  /** The long run tells the cost of warming up from a cost that lasts. */
  private static final List<Case> CASES =
      List.of(
          new Case("Ray tracer, 1 rank", 1, "multicore", RAYS + 2048),
          new Case("Ring, 2 ranks on multicore", 2, "multicore", RING + 100_000),
          new Case("Ring, 2 ranks on niodev", 2, "niodev", RING + 40_000),
          new Case("Ray tracer, 2 ranks", 2, "multicore", RAYS + 2048),
          new Case("Ray tracer, 2 ranks, 4 times the pixels", 2, "multicore", RAYS + 4096));

  private static final Case EMPTY =
      new Case("An empty program, from start to exit", 1, "niodev", RING + 0);

  private ProgramCost() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    System.out.println("| Program | Alone | Under the agent | Cost | Target |");
    System.out.println("|---|---|---|---|---|");
    for (Case each : quick ? CASES.subList(0, 2) : CASES) {
      Times times = compare(checkout, each, quick ? 1 : 3, run -> run.number(OWN_TIME));
      double ratio = times.measured() / times.alone();
      print(each, times, "%+.1f%%".formatted(100 * (ratio - 1)), ratio <= TARGET_RATIO);
    }
    Times times = compare(checkout, EMPTY, quick ? 1 : 7, Checkout.Run::seconds);
    double added = times.measured() - times.alone();
    print(EMPTY, times, "%+.2f s".formatted(added), added <= TARGET_STARTUP_SECONDS);
  }

  static void sideBySide(SideBySide table, boolean quick) throws Exception {
    for (Case each : quick ? CASES.subList(0, 2) : CASES) {
      table.printRow(each.label(), "s", checkout -> launch(checkout, each, true).number(OWN_TIME));
    }
    table.printRow(EMPTY.label(), "s", checkout -> launch(checkout, EMPTY, true).seconds());
  }

  private static void print(Case job, Times times, String cost, boolean met) {
    System.out.printf(
        "| %s | %.2f s | %.2f s | %s | %s |%n",
        job.label(), times.alone(), times.measured(), cost, met ? "met" : "missed");
  }

  private static Times compare(
      Checkout checkout, Case job, int runs, ToDoubleFunction<Checkout.Run> seconds)
      throws IOException, InterruptedException {
    List<Double> alone = new ArrayList<>();
    List<Double> measured = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      alone.add(seconds.applyAsDouble(launch(checkout, job, false)));
      measured.add(seconds.applyAsDouble(launch(checkout, job, true)));
    }
    return new Times(Statistics.median(alone), Statistics.median(measured));
  }

  private static Checkout.Run launch(Checkout checkout, Case job, boolean agent)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("run", "-np", Integer.toString(job.ranks())));
    words.addAll(agent ? List.of() : List.of("--no-agent"));
    words.addAll(List.of("--device", job.device(), "-o", checkout.scratch().toString()));
    words.addAll(List.of("-cp", Checkout.EXAMPLES));
    words.addAll(List.of(job.program().split(" ", -1)));
    return checkout.coda(words);
  }
}
