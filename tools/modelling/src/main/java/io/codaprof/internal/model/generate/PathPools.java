package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.ModelException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Call paths whose times are fitted as a sum, of which each gets a fixed share. Fitted one by one,
 * some would take their noise for steep growth, which then rules every prediction.
 */
final class PathPools {
  /** A path is small below this share of every run. */
  private static final double SMALL = 0.01;

  /** Repetitions scatter if their range is, on average, this share of their mean. */
  private static final double SCATTER = 0.4;

  /** A path grows clearly if it changes by this factor, and so many pairs of runs are in order. */
  private static final double GROWTH = 4;

  private static final double IN_ORDER = 0.9;

  private final Map<Context, String> formulas = new HashMap<>();
  private final List<String> lines = new ArrayList<>();

  /** Pools nothing unless the runs differ in their parameters and measured seconds. */
  PathPools(Context program, Names names, FittedNames fitted) throws ModelException {
    IdentityHashMap<Run, Double> totals = new IdentityHashMap<>();
    program.samples.forEach(sample -> totals.put(sample.run(), sample.block().perExecution()));
    if (!program.samples.get(0).run().unit().equals("sec")
        || totals.keySet().stream().map(Run::parameters).distinct().count() < 2) {
      return;
    }
    List<Context> paths =
        program
            .all()
            .filter(each -> each.first.kind == FoldedBlock.Kind.PATH)
            .filter(each -> !WarmUp.BLOCKS.contains(each.name()))
            .filter(each -> each.samples.stream().anyMatch(sample -> own(sample) > 0))
            .toList();
    Predicate<Context> small =
        path ->
            path.samples.stream().allMatch(s -> own(s) < SMALL * totals.getOrDefault(s.run(), 0.0))
                && !growsClearly(path.points(PathPools::own));
    Predicate<Context> waiting =
        path -> path.name().startsWith("MPI_") && scatters(path.points(PathPools::own));
    pool("small_paths", paths.stream().filter(small).toList(), program, names, fitted);
    List<Context> waits = paths.stream().filter(waiting.and(small.negate())).toList();
    pool("scattered_mpi", waits, program, names, fitted);
  }

  /** The path's own time as a share of its pool, if it is in one. */
  Optional<String> formulaOf(Context path) {
    return Optional.ofNullable(formulas.get(path));
  }

  /** The definitions of the pools. */
  List<String> lines() {
    return lines;
  }

  private void pool(
      String wish, List<Context> paths, Context program, Names names, FittedNames fitted)
      throws ModelException {
    if (paths.size() < 2) {
      return;
    }
    IdentityHashMap<Run, Double> sums = new IdentityHashMap<>();
    paths.forEach(path -> path.samples.forEach(s -> sums.merge(s.run(), own(s), Double::sum)));
    String name = names.take(wish);
    lines.add(
        name
            + " = "
            + fitted.formulaOf(name, program.points(s -> sums.getOrDefault(s.run(), 0.0))));
    for (Context path : paths) {
      double part = path.samples.stream().mapToDouble(PathPools::own).sum();
      double whole = path.samples.stream().mapToDouble(s -> sums.getOrDefault(s.run(), 0.0)).sum();
      formulas.put(path, Expression.numeral(part / whole) + " * " + name);
    }
  }

  private static double own(Context.Sample sample) {
    return sample.block().ownPerExecution();
  }

  private static boolean scatters(List<Point> points) {
    return points.stream()
            .collect(
                Collectors.groupingBy(
                    Point::parameters, Collectors.summarizingDouble(Point::value)))
            .values()
            .stream()
            .filter(each -> each.getCount() > 1 && each.getAverage() > 0)
            .mapToDouble(each -> (each.getMax() - each.getMin()) / each.getAverage())
            .average()
            .orElse(0)
        > SCATTER;
  }

  /**
   * A small path that grows faster than the rest is what users look for, so it keeps its own fit.
   */
  private static boolean growsClearly(List<Point> points) {
    DoubleSummaryStatistics range = points.stream().mapToDouble(Point::value).summaryStatistics();
    return range.getMax() >= GROWTH * range.getMin()
        && points.get(0).parameters().keySet().stream().anyMatch(name -> risesWith(name, points));
  }

  private static boolean risesWith(String name, List<Point> points) {
    Map<Map<String, Double>, List<Point>> series = new HashMap<>();
    for (Point point : points) {
      Map<String, Double> others = new HashMap<>(point.parameters());
      others.remove(name);
      series.computeIfAbsent(others, key -> new ArrayList<>()).add(point);
    }
    int pairs = 0;
    int rising = 0;
    for (List<Point> line : series.values()) {
      for (Point a : line) {
        for (Point b : line) {
          if (a.parameters().getOrDefault(name, 0.0) < b.parameters().getOrDefault(name, 0.0)) {
            pairs++;
            rising += a.value() < b.value() ? 1 : 0;
          }
        }
      }
    }
    // Three values are in order too often by chance.
    return pairs > 3 && rising >= IN_ORDER * pairs;
  }
}
