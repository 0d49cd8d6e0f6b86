package io.codaprof.internal.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How long {@link ThreadedJob} takes to finalize on real MPJ, in cold JVMs. */
final class FinalizationTime {
  private static final int THREADS = 16;
  private static final int TARGET_SPEEDUP = 15;

  private record Job(int ranks, String device, String strategy, int pauseMillis) {
    Job(int ranks, String device, String strategy) {
      this(ranks, device, strategy, 0);
    }
  }

  private record Result(double seconds, long bytes) {}

  private FinalizationTime() {}

  static void againstBaseline(Checkout checkout, boolean quick)
      throws IOException, InterruptedException {
    System.out.println(
        "| Job | Strategy | File | Coda | Gather per row | Times faster | Target | Coda after 2 s idle |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    for (String device : List.of("multicore", "niodev")) {
      for (String strategy : List.of("none", "sum")) {
        Job job = new Job(quick ? 2 : 8, device, strategy);
        Result coda = median(checkout, job, quick ? 1 : 3);
        Result baseline = run(checkout, job, true);
        double speedup = baseline.seconds() / coda.seconds();
        System.out.printf(
            "| %d ranks, %s | `%s` | %.2f MB | %.3f s | %.3f s | %.1f | %d: %s | %.3f s |%n",
            job.ranks(),
            device,
            strategy,
            coda.bytes() / 1e6,
            coda.seconds(),
            baseline.seconds(),
            speedup,
            TARGET_SPEEDUP,
            speedup >= TARGET_SPEEDUP ? "met" : "missed",
            run(checkout, new Job(job.ranks(), device, strategy, 2000), false).seconds());
      }
    }
  }

  static void sideBySide(SideBySide table) throws Exception {
    for (String device : List.of("multicore", "niodev")) {
      for (String strategy : List.of("none", "sum")) {
        Job job = new Job(8, device, strategy);
        String label = "%d ranks, %s, `%s` (target 0.50)".formatted(job.ranks(), device, strategy);
        table.printRow(label, "s", checkout -> run(checkout, job, false).seconds());
      }
    }
  }

  static void overRanks(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    int[] ranks = quick ? new int[] {2, 4} : new int[] {2, 4, 8, 16, 32, 64};
    double[] megabytes = new double[ranks.length];
    double[] seconds = new double[ranks.length];
    System.out.println(
        "| Ranks | File | Time | Growth of bytes | Growth of time | No faster than bytes |");
    System.out.println("|---|---|---|---|---|---|");
    for (int i = 0; i < ranks.length; i++) {
      Result result = median(checkout, new Job(ranks[i], "multicore", "none"), quick ? 1 : 3);
      megabytes[i] = result.bytes() / 1e6;
      seconds[i] = result.seconds();
      double moreBytes = megabytes[i] / megabytes[0];
      double moreTime = seconds[i] / seconds[0];
      String verdict = moreTime <= moreBytes ? "met" : "missed";
      System.out.printf(
          "| %d | %.2f MB | %.3f s | %.2f | %.2f | %s |%n",
          ranks[i], megabytes[i], seconds[i], moreBytes, moreTime, i == 0 ? "" : verdict);
    }
    double[] proportional = new double[ranks.length];
    for (int i = 0; i < ranks.length; i++) {
      proportional[i] = seconds[0] * megabytes[i] / megabytes[0];
    }
    String title = "Finalization of 2 to " + ranks[ranks.length - 1] + " real ranks";
    new Plot(title, "MB written", "seconds")
        .series("measured", megabytes, seconds)
        .series("growing like the bytes", megabytes, proportional)
        .save("ranks.svg");
  }

  private static Result median(Checkout checkout, Job job, int runs)
      throws IOException, InterruptedException {
    List<Result> results = new ArrayList<>();
    for (int i = 0; i < runs; i++) {
      results.add(run(checkout, job, false));
    }
    double seconds = Statistics.median(results.stream().map(Result::seconds).toList());
    return new Result(seconds, results.get(0).bytes());
  }

  private static Result run(Checkout checkout, Job job, boolean baseline)
      throws IOException, InterruptedException {
    Path directory = Files.createTempDirectory(checkout.scratch(), "job");
    Path experiment = directory.resolve("coda");
    Path profile = experiment.resolve("profile.cubex");
    Path baselineFile = directory.resolve("baseline.cubex");
    List<String> words = new ArrayList<>(List.of("run", "-np", "" + job.ranks(), "--no-agent"));
    words.addAll(List.of("--device", job.device(), "--aggregation", job.strategy()));
    words.addAll(List.of("-o", experiment.toString(), "-cp", "jmh/target/benchmarks.jar"));
    if (job.ranks() > 32) {
      // Their call paths outgrow the default share of one JVM's heap.
      words.add("-Dcoda.total_memory=32M");
    }
    words.add("-D" + ThreadedJob.PAUSE_PROPERTY + "=" + job.pauseMillis());
    words.addAll(List.of(ThreadedJob.class.getName(), "" + THREADS));
    words.addAll(baseline ? List.of(baselineFile.toString()) : List.of());
    double seconds = checkout.coda(words).number("finalized in (\\d+) ns") / 1e9;

    JobProfile.checkVisits(profile, job.ranks() * THREADS);
    if (baseline) {
      JobProfile.checkSameValues(profile, baselineFile);
    }
    Result result = new Result(seconds, Files.size(baseline ? baselineFile : profile));
    Files.delete(profile);
    Files.deleteIfExists(baselineFile);
    return result;
  }
}
