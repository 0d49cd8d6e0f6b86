package io.codaprof.internal.bench;

import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.Outcome;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.systemtree.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/** How each strategy's time grows with threads and call paths, and what its files weigh. */
final class StrategyCost {
  private static final int FIXED_PATHS = 1_000;
  private static final int FIXED_THREADS = 16;

  /** Linear, with room for the larger sizes to outgrow the caches. */
  private static final double MAX_EXPONENT = 1.15;

  private StrategyCost() {}

  static void run(Checkout checkout, boolean quick) throws IOException {
    int[] threads = quick ? new int[] {4, 16, 64} : new int[] {4, 16, 64, 256, 1_024};
    int[] paths =
        quick ? new int[] {1_000, 3_000} : new int[] {1_000, 3_000, 10_000, 30_000, 100_000};
    // Compiles every strategy before any is timed.
    ThreadedProcess warmUp = new ThreadedProcess(FIXED_THREADS, FIXED_PATHS);
    for (Aggregation each : Aggregation.values()) {
      nanos(warmUp, each, quick ? 5 : 300);
    }
    sweep("threads", threads, FIXED_PATHS, n -> new ThreadedProcess(n, FIXED_PATHS), quick)
        .save("strategies-threads.svg");
    sweep("call paths", paths, FIXED_THREADS, n -> new ThreadedProcess(FIXED_THREADS, n), quick)
        .save("strategies-paths.svg");

    heading("File size, and how many times smaller than under `none`");
    Path file = checkout.scratch().resolve("strategy.cubex");
    for (int count : threads) {
      sizes(file, count, FIXED_PATHS);
    }
    sizes(file, FIXED_THREADS, paths[paths.length - 1]);
  }

  private static Plot sweep(
      String varied, int[] sizes, int fixed, IntFunction<ThreadedProcess> maker, boolean quick) {
    Aggregation[] strategies = Aggregation.values();
    double[][] millis = new double[strategies.length][sizes.length];
    heading("ns per thread and call path, by " + varied);
    for (int i = 0; i < sizes.length; i++) {
      ThreadedProcess process = maker.apply(sizes[i]);
      System.out.printf(Locale.ROOT, "| %,d %s |", sizes[i], varied);
      for (int s = 0; s < strategies.length; s++) {
        double nanos = nanos(process, strategies[s], quick ? 3 : 11);
        millis[s][i] = nanos / 1e6;
        System.out.printf(Locale.ROOT, " %,.2f |", nanos / sizes[i] / fixed);
      }
      System.out.println();
    }
    double[] x = Arrays.stream(sizes).asDoubleStream().toArray();
    Plot plot = new Plot("Time to aggregate one process, by " + varied, varied, "milliseconds");
    System.out.print("| Exponent; target linear, at most " + MAX_EXPONENT + " |");
    for (int s = 0; s < strategies.length; s++) {
      double exponent = exponent(x, millis[s]);
      System.out.printf(
          Locale.ROOT, " %.2f, %s |", exponent, exponent <= MAX_EXPONENT ? "met" : "missed");
      plot = plot.series(strategies[s].keyword(), x, millis[s]);
    }
    System.out.println("\n");
    return plot;
  }

  private static double nanos(ThreadedProcess process, Aggregation aggregation, int repeats) {
    List<Double> samples = new ArrayList<>();
    for (int i = 0; i < repeats; i++) {
      long start = System.nanoTime();
      ProcessProfile result = process.fold(aggregation);
      samples.add((double) (System.nanoTime() - start));
      process.check(aggregation, result);
    }
    return Statistics.median(samples);
  }

  /** The slope of the least-squares line through the logarithms. */
  private static double exponent(double[] x, double[] y) {
    double mean = Arrays.stream(x).map(Math::log).average().orElseThrow();
    double covariance = 0;
    double variance = 0;
    for (int i = 0; i < x.length; i++) {
      double offset = Math.log(x[i]) - mean;
      covariance += offset * Math.log(y[i]);
      variance += offset * offset;
    }
    return covariance / variance;
  }

  private static void sizes(Path file, int threads, int paths) throws IOException {
    ThreadedProcess process = new ThreadedProcess(threads, paths);
    double none = fileBytes(file, process, Aggregation.NONE);
    System.out.printf(Locale.ROOT, "| %,d threads, %,d call paths |", threads, paths);
    for (Aggregation each : Aggregation.values()) {
      double bytes = each == Aggregation.NONE ? none : fileBytes(file, process, each);
      System.out.printf(Locale.ROOT, " %.2f MB, %.1fx |", bytes / 1e6, none / bytes);
    }
    System.out.println();
  }

  private static double fileBytes(Path file, ThreadedProcess process, Aggregation aggregation)
      throws IOException {
    List<Level> place = List.of(new Level("machine", "cluster"), new Level("node", "node0"));
    Outcome outcome =
        Finalization.write(
            List.of(new RankProfile(0, place, process.fold(aggregation))),
            new ProfileTarget(file, aggregation, false, Map.of()));
    if (!outcome.succeeded()) {
      throw new IOException(outcome.failure().orElseThrow());
    }
    long bytes = Files.size(file);
    Files.delete(file);
    return (double) bytes;
  }

  private static void heading(String corner) {
    System.out.print("| " + corner + " |");
    for (Aggregation each : Aggregation.values()) {
      System.out.print(" `" + each.keyword() + "` |");
    }
    System.out.println("\n|---|" + "---|".repeat(Aggregation.values().length));
  }
}
