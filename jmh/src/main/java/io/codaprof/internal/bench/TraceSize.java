package io.codaprof.internal.bench;

import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.walk.TraceWalk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How many bytes on disk an event takes in the traces of the examples, with default settings. */
final class TraceSize {
  private static final double TARGET_BYTES = 6;
  private static final int RANKS = 2;
  private static final List<String> PROGRAMS =
      List.of(
          "rays.RayTracer --size 512",
          "ring.Ring 20000",
          "heat.HeatSolver",
          "stealing.WorkStealing",
          "bottlenecks.FineTasks");

  private TraceSize() {}

  static void run(Checkout checkout) throws IOException, InterruptedException {
    System.out.println("| Program | Events | Bytes an event | Target |\n|---|---|---|---|");
    for (String program : PROGRAMS) {
      Path out = Files.createTempDirectory(checkout.scratch(), "traced");
      List<String> words = new ArrayList<>(List.of("run", "--trace", "-np", "" + RANKS));
      words.addAll(List.of("-o", out.toString(), "-cp", Checkout.EXAMPLES));
      words.addAll(List.of(("io.codaprof.examples." + program).split(" ", -1)));
      checkout.coda(words);
      Trace trace = Trace.open(out);
      long bytes = 0;
      for (int rank = 0; rank < RANKS; rank++) {
        bytes += Files.size(Trace.fileOf(trace.folder(), rank));
      }
      long events = TraceWalk.of(trace).events();
      double each = (double) bytes / events;
      System.out.printf(
          "| %s | %,d | %.2f | %s |%n",
          program, events, each, each <= TARGET_BYTES ? "met" : "missed");
    }
  }
}
