package io.codaprof.internal.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How close sampling comes to a program's own clock, and what it costs. */
final class SamplingAccuracy {
  private static final String PROGRAM = "io.codaprof.examples.causes.HiddenCosts";
  private static final String RAYS = "io.codaprof.examples.rays.RayTracer";

  /** The estimate is the sum of a metric over the regions whose names end so. */
  private record Case(
      String label,
      String phase,
      String metric,
      String region,
      double tolerance,
      List<String> flags) {}

  private static final List<Case> CASES =
      List.of(
          new Case("A throttled method", "throttled", "time", ".solve", 0.15, List.of()),
          new Case("An inlined method", "inlined", "time", ".damp", 0.15, List.of()),
          new Case("A method of the JDK", "jdk", "time", "java.util.Arrays.sort", 0.15, List.of()),
          new Case("A parallel stream", "stream", "time", ".cell", 0.25, List.of()),
          new Case("Queueing for a monitor", "lock", "time", "waiting for a lock", 0.3, List.of()),
          new Case(
              "Collections, by their cause",
              "gc",
              "gc_caused",
              ".newRow",
              0.3,
              List.of("-Xmx200m")),
          new Case(
              "Unmarked MPI, without the agent",
              "mpi",
              "time",
              "MPI_Barrier",
              0.15,
              List.of("--no-agent", "-np", "2")));

  private SamplingAccuracy() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    System.out.println("| What | Own clock | Error of each run | Target |");
    System.out.println("|---|---|---|---|");
    for (Case each : CASES) {
      printAccuracy(checkout, each, quick ? 1 : 3);
    }
    System.out.println("\n| What | Without sampling | With | Added: median (least to most) |");
    System.out.println("|---|---|---|---|");
    printCost(
        checkout,
        "Ray tracer, 2 ranks, its own clock",
        quick ? 3 : 9,
        true,
        List.of("-np", "2", RAYS, "--size", quick ? "4096" : "8192"));
    printCost(
        checkout,
        "An empty program, from start to exit",
        quick ? 5 : 15,
        false,
        List.of("-np", "1", PROGRAM, "0"));
  }

  private static void printAccuracy(Checkout checkout, Case each, int runs)
      throws IOException, InterruptedException {
    StringJoiner errors = new StringJoiner(", ");
    double truth = 0;
    boolean met = true;
    for (int i = 0; i < runs; i++) {
      List<String> words =
          new ArrayList<>(each.flags().contains("-np") ? List.of() : List.of("-np", "1"));
      words.addAll(each.flags());
      words.addAll(List.of(PROGRAM, "1.5", each.phase()));
      truth = 0;
      for (Matcher own =
              Pattern.compile("rank \\d+ \\w+ ([0-9.]+) s")
                  .matcher(launch(checkout, words).output());
          own.find(); ) {
        truth += Double.parseDouble(own.group(1));
      }
      double error = estimate(checkout, each) / truth - 1;
      errors.add("%+.0f%%".formatted(100 * error));
      met &= Math.abs(error) <= each.tolerance();
    }
    System.out.printf(
        "| %s | %.2f s | %s | %.0f%%, %s |%n",
        each.label(), truth, errors, 100 * each.tolerance(), met ? "met" : "missed");
  }

  private static double estimate(Checkout checkout, Case each)
      throws IOException, InterruptedException {
    String stacks =
        checkout
            .coda(
                List.of(
                    "report",
                    checkout.scratch().toString(),
                    "--view",
                    "flat",
                    "--metric",
                    each.metric(),
                    "--top",
                    "1000",
                    "--format",
                    "csv"))
            .output();
    List<String> lines = stacks.lines().filter(line -> !line.startsWith("[coda]")).toList();
    List<String> header = List.of(lines.get(0).split(",", -1));
    return lines.stream()
        .map(line -> line.split(",", -1))
        .filter(row -> row[header.indexOf("region")].endsWith(each.region()))
        .mapToDouble(row -> Double.parseDouble(row[header.indexOf("inclusive")]))
        .sum();
  }

  private static void printCost(
      Checkout checkout, String label, int runs, boolean ownClock, List<String> program)
      throws IOException, InterruptedException {
    List<Double> without = new ArrayList<>();
    List<Double> with = new ArrayList<>();
    List<Double> added = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      for (String sampling : i % 2 == 0 ? List.of("off", "on") : List.of("on", "off")) {
        List<String> words = new ArrayList<>(List.of("-Dcoda.sampling=" + sampling));
        words.addAll(program);
        Checkout.Run run = launch(checkout, words);
        (sampling.equals("on") ? with : without)
            .add(ownClock ? run.number("compute time ([0-9.]+) s") : run.seconds());
      }
      added.add(ownClock ? 100 * (with.get(i) / without.get(i) - 1) : with.get(i) - without.get(i));
    }
    String form = ownClock ? "%+.1f%%" : "%+.2f s";
    System.out.printf(
        "| %s | %.2f s | %.2f s | %s (%s to %s) |%n",
        label,
        Statistics.median(without),
        Statistics.median(with),
        form.formatted(Statistics.median(added)),
        form.formatted(Collections.min(added)),
        form.formatted(Collections.max(added)));
  }

  private static Checkout.Run launch(Checkout checkout, List<String> program)
      throws IOException, InterruptedException {
    List<String> words =
        new ArrayList<>(
            List.of("run", "-o", checkout.scratch().toString(), "-cp", Checkout.EXAMPLES));
    words.addAll(program);
    return checkout.coda(words);
  }
}
