package io.codaprof.internal.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How long the whole command {@code coda report} takes, on a file in the page cache. */
final class ReportTime {
  private static final String LARGE = "1 GB: 2,000 call paths, 16,384 locations";
  private static final String DEMO = "The demo's profile";

  private ReportTime() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    System.out.printf("| Profile | Median (least to most) |%n|---|---|%n");
    Path large = large(checkout);
    printRow(LARGE, checkout, large, quick ? 3 : 7);
    Files.delete(large);
    printRow(DEMO, checkout, demo(checkout), quick ? 3 : 7);
  }

  static void sideBySide(SideBySide table) throws Exception {
    Path large = large(table.ours());
    table.printRow(LARGE + " (target 0.33)", "s", checkout -> seconds(checkout, large));
    Files.delete(large);
    // Each reads what its own demo wrote, as a user's would.
    Path ours = demo(table.ours());
    Path theirs = demo(table.theirs());
    table.printRow(
        DEMO + " (target 0.50)",
        "s",
        checkout -> seconds(checkout, checkout.equals(table.ours()) ? ours : theirs));
  }

  private static void printRow(String label, Checkout checkout, Path profile, int runs)
      throws IOException, InterruptedException {
    List<Double> samples = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      samples.add(seconds(checkout, profile));
    }
    System.out.printf(
        "| %s | %.3f s (%.3f to %.3f) |%n",
        label, Statistics.median(samples), Collections.min(samples), Collections.max(samples));
  }

  private static Path large(Checkout checkout) throws IOException {
    Path file = checkout.scratch().resolve("large.cubex");
    ViewerSpeed.write(file, 16_384);
    return file;
  }

  private static Path demo(Checkout checkout) throws IOException, InterruptedException {
    Path directory = Files.createTempDirectory(checkout.scratch(), "demo").resolve("coda");
    checkout.coda(List.of("demo", "-o", directory.toString()));
    return directory;
  }

  private static double seconds(Checkout checkout, Path profile)
      throws IOException, InterruptedException {
    Checkout.Run run = checkout.coda(List.of("report", profile.toString()));
    if (!run.output().contains("Costliest work")) {
      throw new IOException("this is no report:\n" + run.output());
    }
    return run.seconds();
  }
}
