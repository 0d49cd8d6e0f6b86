package io.codaprof.internal.bench;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How well models and replays predict runs of outside programs that they have not seen. */
final class Validation {
  private interface Step {
    void run() throws IOException, InterruptedException;
  }

  private static final int REPETITIONS = 3;
  private static final List<Integer> FITTED_RANKS = List.of(1, 2, 3, 4);
  private static final int MORE_RANKS = 8;

  private final Checkout checkout;
  private final ListedProgram program;
  private final ProgramRuns runs;
  private final int repetitions;

  /** Runs of the middle size. They are fitted, and they are the truth of the replay. */
  private final List<Path> middle = new ArrayList<>();

  private Validation(ProgramRuns runs, int repetitions) {
    this.runs = runs;
    this.repetitions = repetitions;
    checkout = runs.checkout();
    program = runs.program();
  }

  static void run(Checkout checkout, Path folder, boolean quick)
      throws IOException, InterruptedException {
    List<ListedProgram> programs = ListedProgram.in(folder);
    Path results = Files.createTempDirectory(folder, "validation-");
    System.out.println("The runs, models and predictions are kept in " + results);
    Path machine = results.resolve("here.toml");
    Checkout.Run calibration = checkout.coda(List.of("predict", "--calibrate", "-o", "" + machine));
    calibration
        .output()
        .lines()
        .filter(line -> line.contains("warning"))
        .forEach(System.out::println);
    AccuracyTable larger = new AccuracyTable("Four times the work: time of a mean rank", true);
    AccuracyTable wider = new AccuracyTable("More ranks: CPU time of a mean rank", true);
    AccuracyTable replayed = new AccuracyTable("Replay from one core to two", false);
    for (ListedProgram program : programs) {
      String name = program.name();
      ProgramRuns runs = new ProgramRuns(checkout, folder, program, results.resolve(name));
      Validation each = new Validation(runs, quick ? 1 : REPETITIONS);
      long start = System.nanoTime();
      attempt(name, larger, () -> each.moreWork(larger));
      attempt(name, wider, () -> each.moreRanks(wider));
      attempt(name, replayed, () -> each.replay(machine, replayed));
      System.err.printf("%s took %.0f s%n", name, (System.nanoTime() - start) / 1e9);
    }
    List.of(larger, wider, replayed).forEach(AccuracyTable::print);
  }

  private static void attempt(String name, AccuracyTable table, Step step)
      throws InterruptedException {
    try {
      step.run();
    } catch (IOException e) {
      System.err.println(e.getMessage());
      table.addFailure(name);
    }
  }

  private void moreWork(AccuracyTable table) throws IOException, InterruptedException {
    int ranks = program.ranks();
    for (int size : program.sizes()) {
      Path run = runs.profile("sizes", ranks, size, 1);
      if (size == program.middleSize()) {
        middle.add(run);
      }
    }
    for (int repetition = 2; repetition <= repetitions; repetition++) {
      middle.add(runs.profile("sizes", ranks, program.middleSize(), repetition));
    }
    String step =
        "n = %s–%s → %s"
            .formatted(
                Collections.min(program.sizes()),
                Collections.max(program.sizes()),
                program.large());
    compare("sizes", ProgramRuns.TIME, ranks, program.large(), step, table);
  }

  private void moreRanks(AccuracyTable table) throws IOException, InterruptedException {
    for (int ranks : FITTED_RANKS) {
      runs.profile("ranks", ranks, program.middleSize(), 1);
    }
    String step = "p = 1–%s → %s".formatted(Collections.max(FITTED_RANKS), MORE_RANKS);
    compare("ranks", ProgramRuns.CPU_TIME, MORE_RANKS, program.middleSize(), step, table);
  }

  /** Predicts first, and only then measures the truth. */
  private void compare(
      String series, String metric, int ranks, int size, String step, AccuracyTable table)
      throws IOException, InterruptedException {
    String folder = runs.results().resolve(series).toString();
    String model = folder + ".model";
    keep(series + ".txt", List.of("model", "generate", folder, "--metric", metric, "-o", model));
    JsonObject prediction =
        json(
            series, List.of("model", "eval", model, "p=" + ranks, "n=" + size, "--format", "json"));
    List<Double> truth = new ArrayList<>();
    for (int repetition = 1; repetition <= repetitions; repetition++) {
      truth.add(
          ProgramRuns.total(runs.profile(series + "-truth", ranks, size, repetition), metric));
    }
    table.add(
        program.name(),
        step,
        number(prediction, "value"),
        number(prediction, "low"),
        number(prediction, "high"),
        truth);
  }

  private void replay(Path machine, AccuracyTable table) throws IOException, InterruptedException {
    if (middle.isEmpty()) {
      throw new IOException(program.name() + " has no run to compare a replay with");
    }
    // A program with one rank has both cores for its threads.
    Path twoCores = runs.results().resolve("machine.toml");
    Files.writeString(
        twoCores,
        "cores_per_rank = %s\n".formatted(Math.max(1, 2 / program.ranks()))
            + Files.readString(machine).replaceAll("(?m)^cores_per_rank.*", ""));
    String trace = runs.traceOnOneCore(program.middleSize()).toString();
    String out = runs.results().resolve("replay.cubex").toString();
    JsonObject prediction =
        json(
            "replay",
            List.of("predict", trace, "--machine", "" + twoCores, "-o", out, "--format", "json"));
    List<Double> truth = new ArrayList<>();
    for (Path run : middle) {
      truth.add(ProgramRuns.span(run));
    }
    String step = "n = " + program.middleSize();
    table.add(program.name(), step, number(prediction, "seconds"), Double.NaN, Double.NaN, truth);
  }

  private String keep(String file, List<String> words) throws IOException, InterruptedException {
    String output = checkout.coda(words).output();
    Files.writeString(runs.results().resolve(file), output);
    return output;
  }

  /** The document between the command's messages. */
  private JsonObject json(String name, List<String> words)
      throws IOException, InterruptedException {
    String output = keep(name + "-prediction.txt", words);
    return JsonParser.parseString(output.replaceAll("(?m)^\\[coda].*", "")).getAsJsonObject();
  }

  private static double number(JsonObject document, String field) {
    JsonElement value = document.get(field);
    return value == null || value.isJsonNull() ? Double.NaN : value.getAsDouble();
  }
}
