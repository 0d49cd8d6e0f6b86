package io.codaprof.internal.bench;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** How well a model that is made from small runs predicts a large run, which it never sees. */
final class ModelAccuracy {
  private static final String TIME = "time";
  private static final String CPU_TIME = "jvm:::cpu_time";
  private static final double TARGET_ERROR = 0.1;
  private static final int ROUNDS = 9;
  private static final int WARM_UP_STEPS = 2000;

  /** Until about then the JIT compiles MPJ's messaging, and takes a core from the ranks for it. */
  static final int LONG_WARM_UP_STEPS = 40_000;

  /**
   * The work of both programs grows about as the cube of the size. All sizes of the solver fit into
   * 12 MB of cache, since no small run can tell what memory costs.
   *
   * @param function the block that the program times
   */
  record Program(
      String name, String function, int repeats, List<Integer> smallSizes, int largeSize) {}

  static final Program CG =
      new Program("ConjugateGradient", "solves", 2, List.of(112, 136, 160, 184, 208), 340);
  static final Program SWEEP =
      new Program("Wavefront", "sweeps", 6, List.of(64, 80, 96, 112, 128), 208);

  private final Checkout checkout;
  private final Program program;
  private final int ranks;
  private final String metric;
  private final int warmUp;
  private final Path directory;

  private ModelAccuracy(Checkout checkout, Program program, int ranks, String metric, int warmUp) {
    this.warmUp = warmUp;
    this.checkout = checkout;
    this.program = program;
    this.ranks = ranks;
    this.metric = metric;
    directory = checkout.scratch().resolve(program.name() + ranks);
  }

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    System.out.println(
        "| Program | Ranks | Metric | Sizes | Work | Predicted | Measured | Range | Error | Target |");
    System.out.println("|---|---|---|---|---|---|---|---|---|---|");
    int rounds = quick ? 1 : ROUNDS;
    new ModelAccuracy(checkout, CG, 2, TIME, LONG_WARM_UP_STEPS).compare(rounds);
    new ModelAccuracy(checkout, SWEEP, 2, TIME, WARM_UP_STEPS).compare(rounds);
    new ModelAccuracy(checkout, CG, 4, CPU_TIME, WARM_UP_STEPS).compare(rounds);
  }

  private void compare(int rounds) throws IOException, InterruptedException {
    List<Integer> sizes = new ArrayList<>(program.smallSizes());
    List<Double> large = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      for (int size : sizes) {
        launch("small", size, round);
      }
      large.add(launch("large", program.largeSize(), round));
      // A drift of the machine's speed must not look like growth with the size.
      Collections.reverse(sizes);
    }
    double predicted = predict();
    double measured = large.stream().mapToDouble(each -> each).average().orElseThrow();
    double error = predicted / measured - 1;
    System.out.printf(
        "| %s | %d | %s | %d–%d → %d | %.1f× | %.2f s | %.2f s | %.2f–%.2f s | %+.1f%% | %s |%n",
        program.name(),
        ranks,
        metric.equals(TIME) ? "Wall time" : "CPU time",
        Collections.min(sizes),
        Collections.max(sizes),
        program.largeSize(),
        Math.pow((double) program.largeSize() / Collections.max(sizes), 3),
        predicted,
        measured,
        Collections.min(large),
        Collections.max(large),
        100 * error,
        Math.abs(error) <= TARGET_ERROR ? "met" : "missed");
  }

  private double predict() throws IOException, InterruptedException {
    String runs = directory.resolve("small").toString();
    String model = directory.resolve("small.model").toString();
    checkout.coda(List.of("model", "generate", runs, "--metric", metric, "-o", model));
    String size = "n=" + program.largeSize();
    return checkout
        .coda(List.of("model", "eval", model, "--function", program.function(), size))
        .number("(?m)^" + program.function() + "\\S* = (\\S+)");
  }

  /** Returns the time by the program's own clock, or the CPU time of a mean rank. */
  private double launch(String folder, int size, int round)
      throws IOException, InterruptedException {
    Path out = directory.resolve(folder).resolve("run.p%s.n%s.r%s".formatted(ranks, size, round));
    List<String> words = new ArrayList<>(List.of("run", "--no-agent", "-np", "" + ranks));
    words.addAll(metric.equals(TIME) ? List.of() : List.of("-Dcoda.metrics=" + metric));
    words.addAll(List.of("-o", out.toString(), "-cp", Checkout.EXAMPLES));
    words.add("io.codaprof.examples.models." + program.name());
    words.addAll(List.of("" + size, "" + program.repeats(), "" + warmUp));
    double seconds = checkout.coda(words).number("compute time ([0-9.]+) s, verified");
    return metric.equals(TIME)
        ? seconds
        : meanOfBlock(out.resolve("profile.cubex"), program.function(), metric, ranks);
  }

  static double meanOfBlock(Path profile, String name, String metric, int ranks)
      throws IOException {
    try (CubeFile cube = CubeFile.open(profile)) {
      CallPath block =
          cube.callPaths().stream()
              .filter(path -> path.region().name().equals(name))
              .findFirst()
              .orElseThrow();
      return Arrays.stream(cube.inclusive(cube.metric(metric).orElseThrow(), block)).sum() / ranks;
    }
  }
}
