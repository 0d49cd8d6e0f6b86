package io.codaprof.internal.model.generate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.analysis.Partial;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.model.language.MeasuredAt;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.report.CountingRemedy;
import io.codaprof.internal.report.RegionMarks;
import io.codaprof.internal.report.SplitPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The runs that a path holds: a directory of runs, one experiment directory or one profile. Each
 * run that is left out gets a warning.
 */
public final class Runs {
  private record Found(
      RunFolder folder,
      Path file,
      boolean annotated,
      Set<String> throttled,
      boolean sampled,
      Set<String> uncompiled,
      double withoutCore,
      Set<String> uncounted,
      Set<String> splitting,
      Set<CountingRemedy> remedies,
      Optional<String> partial) {}

  /** From this share of their running time without a core, the threads of a run took turns. */
  private static final double CROWDED = 0.33;

  private final List<Found> found;
  private final Consumer<String> warnings;

  private Runs(List<Found> found, Consumer<String> warnings) {
    this.found = found;
    this.warnings = warnings;
  }

  /** Finds at least one run, or throws. */
  public static Runs in(Path path, Consumer<String> warnings) throws IOException {
    List<RunFolder> folders = RunFolder.find(path, warnings);
    List<Found> found = new ArrayList<>();
    for (RunFolder folder : folders) {
      try (CubeFile file = CubeFile.open(folder.path())) {
        Predicted.notice(file).ifPresent(warnings);
        found.add(
            new Found(
                folder,
                file.path(),
                Folding.isAnnotated(file),
                namesOf(file, RegionMarks::isThrottled),
                WarmUp.isKnownIn(file),
                WarmUp.uncompiledIn(file),
                shareWithoutCore(file),
                namesOf(file, RegionMarks::hasInexactVisits),
                namesOf(file, SplitPaths::hidesVisits),
                CountingRemedy.of(file),
                LatestRun.notice(file).or(() -> Partial.notice(file))));
      } catch (CubeFileException e) {
        if (folders.size() == 1) {
          throw e;
        }
        warnings.accept(e.getMessage() + " This run is left out.");
      }
    }
    if (found.isEmpty()) {
      throw new ModelException(path + " holds no run with a readable profile. Record them again.");
    }
    boolean anyWhole = found.stream().anyMatch(each -> each.partial.isEmpty());
    String outcome = anyWhole ? " This run is left out." : " Its values are too low.";
    found.forEach(each -> each.partial.ifPresent(notice -> warnings.accept(notice + outcome)));
    found.removeIf(each -> anyWhole && each.partial.isPresent());
    if (found.size() > 1
        && found.stream().anyMatch(each -> !each.throttled.isEmpty() && !each.annotated)) {
      warnings.accept("Some methods were throttled, so their growth shows in their callers.");
    }
    return new Runs(found, warnings);
  }

  private static Set<String> namesOf(CubeFile file, Predicate<CodeRegion> wanted) {
    return file.callPaths().stream()
        .map(CallPath::region)
        .filter(wanted)
        .map(CodeRegion::name)
        .collect(Collectors.toSet());
  }

  private static double shareWithoutCore(CubeFile file) throws IOException {
    double ready = total(file, Inferred.RUNNABLE_TIME);
    return ready > 0 ? ready / (ready + total(file, Inferred.CPU_TIME)) : 0;
  }

  private static double total(CubeFile file, MetricDef wanted) throws IOException {
    Optional<Metric> metric = file.metric(wanted.name());
    return metric.isPresent() ? Arrays.stream(MeasuredValues.own(file, metric.get())).sum() : 0;
  }

  /** Whether any run has annotated blocks. */
  public boolean annotated() {
    return found.stream().anyMatch(Found::annotated);
  }

  /** The profile of each run. */
  public List<Path> files() {
    return found.stream().map(Found::file).toList();
  }

  /**
   * Reads a metric of each run, in the order of their names.
   *
   * @param annotated whether the blocks are the annotated ones, and not all call paths. Runs
   *     without annotations are then left out, unless none has any.
   */
  public List<Run> load(String metric, boolean annotated) throws IOException {
    List<Found> crowded = found.stream().filter(each -> each.withoutCore > CROWDED).toList();
    if (metric.equals(MetricDef.TIME.name()) && !crowded.isEmpty()) {
      warnings.accept(
          "In %s, such as %s, threads lacked a core for over a third of their work. The times hold only for a machine as crowded; --metric cpu_time models the work."
              .formatted(NumberText.count(crowded.size(), "run"), crowded.get(0).folder.name()));
    }
    return load(metric, annotated, found.stream().allMatch(Found::sampled), region -> true);
  }

  /** Reads the runs as the model that has these sources divides them. */
  public List<Run> loadLike(String metric, List<MeasuredAt> sources) throws IOException {
    Set<String> named =
        sources.stream().flatMap(each -> each.steps().stream()).collect(Collectors.toSet());
    return load(
        metric,
        sources.stream().noneMatch(each -> each.kind() == MeasuredAt.Kind.PATH),
        named.contains(WarmUp.START_UP),
        region -> !named.contains(region));
  }

  private List<Run> load(
      String metric, boolean annotated, boolean steady, Predicate<String> mayMerge)
      throws IOException {
    // A region that is counted only in the smaller runs would seem to shrink, so all leave it out.
    Set<String> leftOut = new TreeSet<>();
    boolean isVisits = metric.equals(MetricDef.VISITS.name());
    if (isVisits) {
      found.forEach(each -> leftOut.addAll(each.uncounted));
    }
    if (!leftOut.isEmpty()) {
      warnOfLeftOut(leftOut, mayMerge);
    }
    // Throttling moves a method's values and callees to its caller, at another moment in each run.
    Set<String> merged = new TreeSet<>();
    Set<String> uncompiled = new TreeSet<>();
    for (Found each : found) {
      (isVisits ? each.splitting : each.throttled).stream().filter(mayMerge).forEach(merged::add);
      uncompiled.addAll(each.uncompiled);
    }
    boolean isTime = WarmUp.isPartOf(metric);
    FoldingRules rules = new FoldingRules(annotated, leftOut, merged, steady && isTime, uncompiled);
    List<Run> runs = new ArrayList<>();
    for (Found each : found) {
      if (annotated && !each.annotated && annotated()) {
        warnings.accept(each.folder.path() + " is left out: unlike others, it has no annotations.");
        continue;
      }
      try (CubeFile file = CubeFile.open(each.file)) {
        runs.add(Run.of(each.folder.name(), each.folder.parameters(), file, metric, rules));
      }
    }
    return runs;
  }

  private void warnOfLeftOut(Set<String> leftOut, Predicate<String> mayMerge) {
    boolean whole = found.stream().flatMap(each -> each.splitting.stream()).allMatch(mayMerge);
    warnings.accept(
        "The visits of %s, such as %s, are lower bounds and are left out. Those of their callees %s. %s"
            .formatted(
                NumberText.count(leftOut.size(), "region"),
                leftOut.iterator().next(),
                whole ? "count for their callers" : "may be split between call paths",
                CountingRemedy.advice(
                    found.stream().flatMap(each -> each.remedies.stream()).toList())));
  }
}
