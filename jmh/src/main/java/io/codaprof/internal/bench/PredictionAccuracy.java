package io.codaprof.internal.bench;

import io.codaprof.internal.bench.ModelAccuracy.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How well a trace of two ranks on one core predicts their run on two cores. */
final class PredictionAccuracy {
  private static final double TARGET_ERROR = 0.15;
  private static final int ROUNDS = 3;
  private static final int RANKS = 2;

  /** On one core, the JVM would otherwise choose another collector. */
  private static final String SAME_JVM = "-XX:ActiveProcessorCount=" + RANKS;

  private final Checkout checkout;
  private final Program program;
  private final String kernel;
  private final List<Double> slowdowns = new ArrayList<>();
  private final List<Double> pinned = new ArrayList<>();
  private final List<Double> predicted = new ArrayList<>();
  private final List<Double> measured = new ArrayList<>();

  private PredictionAccuracy(Checkout checkout, Program program, String kernel) {
    this.kernel = kernel;
    this.checkout = checkout;
    this.program = program;
  }

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    List<PredictionAccuracy> cases =
        List.of(
            new PredictionAccuracy(checkout, ModelAccuracy.CG, "multiply"),
            new PredictionAccuracy(checkout, ModelAccuracy.SWEEP, "grind"));
    Path machine = checkout.scratch().resolve("here.toml");
    String said =
        checkout.coda(List.of("predict", "--calibrate", "-o", machine.toString())).output();
    said.lines()
        .filter(line -> line.matches(".*(warning|overhead).*"))
        .forEach(System.out::println);
    for (int round = 0; round < (quick ? 1 : ROUNDS); round++) {
      for (PredictionAccuracy each : cases) {
        each.compareOnce(machine);
      }
    }
    System.out.println(
        "\n| Program | Traced on one core | Predicted | Range | Measured | Range | Error |"
            + " Target | Kernel on two cores |");
    System.out.println("|---|---|---|---|---|---|---|---|---|");
    cases.forEach(PredictionAccuracy::print);
  }

  private void compareOnce(Path machine) throws IOException, InterruptedException {
    Path directory = Files.createTempDirectory(checkout.scratch(), program.name());
    Path traced = directory.resolve("traced");
    Path prediction = directory.resolve("prediction.cubex");
    pinned.add(launch(List.of("taskset", "--cpu-list", firstCore()), "-Dcoda.trace=on", traced));
    measured.add(launch(List.of(), "--no-agent", directory.resolve("real")));
    checkout.coda(
        List.of("predict", "" + traced, "--machine", "" + machine, "-o", "" + prediction));
    predicted.add(secondsIn(prediction, program.function()));
    Path real = directory.resolve("real/profile.cubex");
    slowdowns.add(secondsIn(real, kernel) / secondsIn(prediction, kernel));
  }

  private static double secondsIn(Path profile, String block) throws IOException {
    return ModelAccuracy.meanOfBlock(profile, block, "time", RANKS);
  }

  /** Returns the time by the program's own clock. */
  private double launch(List<String> wrapper, String option, Path out)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("run", "-np", "" + RANKS, option, SAME_JVM));
    words.addAll(List.of("-o", out.toString(), "-cp", Checkout.EXAMPLES));
    words.add("io.codaprof.examples.models." + program.name());
    words.addAll(
        List.of(
            "" + program.largeSize(),
            "" + program.repeats(),
            "" + ModelAccuracy.LONG_WARM_UP_STEPS));
    return checkout.coda(wrapper, words).number("compute time ([0-9.]+) s, verified");
  }

  /** A container may not have core 0. */
  private static String firstCore() throws IOException {
    return Files.readString(Path.of("/proc/self/status"))
        .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\d+).*", "$1");
  }

  private void print() {
    double error = Statistics.median(predicted) / Statistics.median(measured) - 1;
    System.out.printf(
        "| %s | %.2f s | %s | %s | %+.1f%% | %s | %.2f× |%n",
        program.name(),
        Statistics.median(pinned),
        medianAndRange(predicted),
        medianAndRange(measured),
        100 * error,
        Math.abs(error) <= TARGET_ERROR ? "met" : "missed",
        Statistics.median(slowdowns));
  }

  private static String medianAndRange(List<Double> times) {
    return "%.2f s | %.2f–%.2f s"
        .formatted(Statistics.median(times), Collections.min(times), Collections.max(times));
  }
}
