package io.codaprof.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much the agent, with default settings, slows the examples down by their own clocks. */
final class ProgramCost {
  private static final String RAYS = "io.codaprof.examples.rays.RayTracer --size ";
  private static final String RING = "io.codaprof.examples.ring.Ring ";
  private static final String OWN_TIME = "compute time ([0-9.]+) s, verified";
  private static final double TARGET_STARTUP_SECONDS = 0.3;
  private static final double LONG_RUN_SECONDS = 30;

  private record Case(String label, int ranks, String device, String program) {}

  private static final Case SHORT_RAYS =
      new Case("Ray tracer, 2 ranks", 2, "multicore", RAYS + 2048);
  private static final Case MULTICORE_RING =
      new Case("Ring, 2 ranks on multicore", 2, "multicore", RING + 100_000);
  private static final Case NIODEV_RING =
      new Case("Ring, 2 ranks on niodev", 2, "niodev", RING + 40_000);
  private static final Case EMPTY =
      new Case("An empty program, from start to exit", 1, "niodev", RING + 0);

  private ProgramCost() {}

  static void run(Checkout ours, @Nullable Checkout theirs, boolean quick) throws Exception {
    OverheadTable table = new OverheadTable(ours, theirs, quick ? 3 : 7);
    table.printHeader();
    printRow(table, MULTICORE_RING, 1.05);
    if (!quick) {
      printRow(table, NIODEV_RING, null);
    }
    printRow(table, SHORT_RAYS, null);
    printStartUp(ours, quick ? 3 : 7);
  }

  /** A run of 30 s or more, which tells a cost that lasts from that of warming up. */
  static void longRun(Checkout ours, @Nullable Checkout theirs, boolean quick) throws Exception {
    OverheadTable table = new OverheadTable(ours, theirs, quick ? 1 : 3);
    table.printHeader();
    double pace = launch(ours, largeRays(1), List.of("--no-agent")).number(OWN_TIME);
    // The first picture also holds the JIT's warm-up.
    printRow(table, largeRays((int) Math.ceil(1.2 * LONG_RUN_SECONDS / pace)), 1.02);
  }

  private static Case largeRays(int pictures) {
    String label = "Ray tracer, 2 ranks, " + pictures + " large pictures";
    return new Case(label, 2, "multicore", RAYS + "4096 --pictures " + pictures);
  }

  private static void printRow(OverheadTable table, Case job, @Nullable Double target)
      throws Exception {
    table.printRow(
        job.label(),
        target,
        (checkout, options) -> launch(checkout, job, options).number(OWN_TIME));
  }

  private static void printStartUp(Checkout checkout, int rounds)
      throws IOException, InterruptedException {
    List<Double> added = new ArrayList<>();
    for (int i = 0; i < rounds; i++) {
      double alone = launch(checkout, EMPTY, List.of("--no-agent")).seconds();
      added.add(launch(checkout, EMPTY, List.of()).seconds() - alone);
    }
    double median = Statistics.median(added);
    System.out.printf(
        "%n%s: %+.2f s (%+.2f to %+.2f); the target of %.1f s is %s.%n",
        EMPTY.label(),
        median,
        Collections.min(added),
        Collections.max(added),
        TARGET_STARTUP_SECONDS,
        median <= TARGET_STARTUP_SECONDS ? "met" : "missed");
  }

  private static Checkout.Run launch(Checkout checkout, Case job, List<String> options)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("run", "-np", Integer.toString(job.ranks())));
    words.addAll(options);
    words.addAll(List.of("--device", job.device(), "-o", checkout.scratch().toString()));
    words.addAll(List.of("-cp", Checkout.EXAMPLES));
    words.addAll(List.of(job.program().split(" ", -1)));
    return checkout.coda(words);
  }
}
