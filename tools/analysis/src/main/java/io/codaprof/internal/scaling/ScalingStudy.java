package io.codaprof.internal.scaling;

import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.analysis.Median;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Attributes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Runs of one program on different numbers of ranks, against those on the fewest. */
public final class ScalingStudy {
  /** The runs on one number of ranks. */
  record Step(long ranks, List<ScalingRun> runs) {
    /** Of the runs that tell the value; NaN if none does. */
    double median(ToDoubleFunction<ScalingRun> value) {
      double[] known = runs.stream().mapToDouble(value).filter(Double::isFinite).toArray();
      return known.length == 0 ? Double.NaN : Median.of(known);
    }

    double time() {
      return median(ScalingRun::time);
    }
  }

  /** For each step, a call path's seconds and what of them perfect scaling would not take. */
  record Loss(SharedPath path, List<Double> seconds, List<Double> lost) {
    double last() {
      return lost.get(lost.size() - 1);
    }
  }

  final boolean weak;
  final List<Step> steps = new ArrayList<>();
  private final List<ScalingRun> runs;

  private ScalingStudy(boolean weak, List<ScalingRun> runs) {
    this.weak = weak;
    this.runs = runs;
    Map<Long, List<ScalingRun>> byRanks = new TreeMap<>();
    runs.forEach(run -> byRanks.computeIfAbsent(run.ranks(), any -> new ArrayList<>()).add(run));
    byRanks.forEach((ranks, same) -> steps.add(new Step(ranks, same)));
  }

  /** Under weak scaling the problem grows with the ranks, and under strong scaling it stays. */
  public static ScalingStudy of(List<Path> files, boolean weak, Progress progress)
      throws IOException {
    SharedPath top = new SharedPath();
    List<ScalingRun> runs = new ArrayList<>();
    for (Path file : files) {
      ScalingRun run = ScalingRun.read(file, top);
      for (ScalingRun earlier : runs) {
        requireFit(earlier, run);
      }
      runs.add(run);
      progress.at(runs.size(), files.size());
    }
    if (runs.stream().anyMatch(run -> run.beforeInit() == 0)) {
      runs.replaceAll(ScalingRun::withTimeBeforeInit);
    }
    ScalingStudy study = new ScalingStudy(weak, runs);
    if (study.steps.size() < 2) {
      throw new CubeFileException(
          "Scaling needs runs on different numbers of ranks, and these have only %s. Add a run with another -np, or compare two with coda diff."
              .formatted(NumberText.count(study.base().ranks, "rank")));
    }
    return study;
  }

  public List<Path> files() {
    return runs.stream().map(ScalingRun::file).toList();
  }

  /** A run on the most ranks. */
  public Path largest() {
    return last().runs.get(0).file();
  }

  Step base() {
    return steps.get(0);
  }

  Step last() {
    return steps.get(steps.size() - 1);
  }

  double idealSpeedup(Step step) {
    return (double) step.ranks / (double) base().ranks;
  }

  /** What the step would take of a time of the first, if the program scaled perfectly. */
  double ideal(Step step, double atBase) {
    return weak ? atBase : atBase / idealSpeedup(step);
  }

  double efficiency(Step step) {
    return ideal(step, base().time()) / step.time();
  }

  /** Below 1 if the same work takes more useful time. */
  double computation(Step step) {
    return ideal(step, base().median(ScalingRun::useful)) / step.median(ScalingRun::useful);
  }

  /** The call paths that lose time on the most ranks, the worst first. */
  List<Loss> losses() {
    Set<SharedPath> paths = new LinkedHashSet<>();
    last().runs.forEach(run -> paths.addAll(run.seconds().keySet()));
    List<Loss> losses = new ArrayList<>();
    for (SharedPath path : paths) {
      List<Double> seconds = new ArrayList<>();
      List<Double> lost = new ArrayList<>();
      for (Step step : steps) {
        double time = step.median(run -> run.seconds().getOrDefault(path, 0.0));
        seconds.add(time);
        lost.add(time - ideal(step, seconds.get(0)));
      }
      losses.add(new Loss(path, seconds, lost));
    }
    return losses.stream()
        .filter(loss -> loss.last() > 1e-9 * last().time())
        .sorted(
            Comparator.<Loss>comparingDouble(loss -> -loss.last())
                .thenComparing(loss -> loss.path.names().toString()))
        .toList();
  }

  /** What limits the figures, and what else differs between the runs. */
  public List<String> notes() {
    Set<String> notes = new LinkedHashSet<>();
    runs.forEach(run -> notes.addAll(run.notes()));
    differ(notes, "device", run -> run.attributes().getOrDefault(Attributes.DEVICE, "none"));
    differ(notes, "JVM", run -> run.attributes().getOrDefault(Attributes.JVM, "none"));
    differ(
        notes, "use of the agent", run -> run.attributes().getOrDefault(Attributes.AGENT, "none"));
    differ(notes, "working threads per rank", run -> NumberText.count(run.threadsPerRank()));
    if (!weak) {
      differ(notes, "arguments", run -> command(run).contains(" ") ? command(run) : "none");
    }
    return List.copyOf(notes);
  }

  private void differ(Set<String> notes, String what, Function<ScalingRun, String> value) {
    List<String> values =
        runs.stream().map(value).filter(it -> !it.equals("none")).distinct().toList();
    if (values.size() > 1) {
      notes.add("The runs also differ in their " + what + ", which may explain a change.");
    }
  }

  private static void requireFit(ScalingRun a, ScalingRun b) throws IOException {
    String both = a.file() + " and " + b.file();
    String id = a.attributes().get(Attributes.RUN_ID);
    if (Files.isSameFile(a.file(), b.file())
        || (id != null && id.equals(b.attributes().get(Attributes.RUN_ID)))) {
      throw new CubeFileException(both + " are the same run. Name each run once.");
    }
    if (a.attributes().containsKey(Predicted.MACHINE)
        != b.attributes().containsKey(Predicted.MACHINE)) {
      throw new CubeFileException(
          both + " are a prediction and a measurement. Give runs of one kind.");
    }
    String first = command(a).split(" ", 2)[0];
    String second = command(b).split(" ", 2)[0];
    if (!first.isEmpty() && !second.isEmpty() && !first.equals(second)) {
      throw new CubeFileException(
          "%s are runs of different programs, %s and %s. Give runs of one."
              .formatted(both, first, second));
    }
    if (!a.code().isEmpty() && !b.code().isEmpty() && Collections.disjoint(a.code(), b.code())) {
      throw new CubeFileException(
          both + " have no region of the program in common. Give runs of one program.");
    }
  }

  private static String command(ScalingRun run) {
    return run.attributes().getOrDefault(Attributes.COMMAND_LINE, "");
  }
}
