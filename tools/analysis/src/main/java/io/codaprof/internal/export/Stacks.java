package io.codaprof.internal.export;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.Inconsistency;
import io.codaprof.internal.report.MixedCaptures;
import io.codaprof.internal.report.ReportMetrics;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The call paths of a file with their own weights, as flame graphs want them. */
public final class Stacks {
  private static final int MOST_NAMES = 8;

  /** Subtracting callees from inclusive values leaves errors far below this share of the total. */
  private static final double ROUNDING = 1e-9;

  final CubeFile file;
  final Metric metric;
  final String title;
  private final double[] weights;
  private final Predicate<CallPath> isLowerBound;

  /**
   * Reads a metric.
   *
   * @param rank the only rank to count, or null for all
   * @param thread the name or number of the only location to count in each rank, or null for all
   */
  public Stacks(
      CubeFile file,
      String metricName,
      @Nullable Integer rank,
      @Nullable String thread,
      Progress progress)
      throws IOException {
    this.file = file;
    metric = PathSums.summable(file, metricName);
    if (MixedCaptures.areIn(metric, file.callPaths())) {
      throw new CubeFileException(
          "%s holds several values, which a flame graph would add up. Use coda report --view tree."
              .formatted(metricName));
    }
    title =
        metricName
            + (rank == null ? ", all ranks" : ", rank " + rank)
            + (thread == null ? ", all threads" : ", thread " + thread);
    List<Location> locations = rank == null ? file.locations() : ofRank(file, rank);
    locations = thread == null ? locations : ofThread(file, locations, thread);
    isLowerBound = ReportMetrics.lowerBounds(file, metric);
    weights = PathSums.exclusive(file, metric, locations, progress);
  }

  /** The name of a frame, which says so if its weight is an estimate or a lower bound. */
  String label(CallPath path) {
    return PathLabel.of(path)
        + (path.region().isInferred() ? " (inferred)" : "")
        + (isLowerBound.test(path) ? " (at least)" : "");
  }

  /** What a reader must know about the weights. */
  public List<String> warnings() throws IOException {
    List<String> warnings = new ArrayList<>();
    Inconsistency.fault(file, metric)
        .ifPresent(fault -> warnings.add(file.path() + " is inconsistent: " + fault + "."));
    if (negativePaths() > 0) {
      warnings.add(
          "a flame graph cannot show negative values. Call paths left out: " + negativePaths());
    } else if (paths().isEmpty()) {
      warnings.add(metric.name() + " is 0 on every call path there, so the export is empty.");
    }
    return warnings;
  }

  /** How many call paths are left out because a flame graph cannot show a negative value. */
  public long negativePaths() {
    double total = Arrays.stream(weights).map(Math::abs).sum();
    return Arrays.stream(weights).filter(weight -> weight < -ROUNDING * total).count();
  }

  /** The call paths that have a weight, callers first. */
  public List<CallPath> paths() {
    return Trees.preOrder(file.roots()).stream().filter(path -> weight(path) > 0).toList();
  }

  double weight(CallPath path) {
    return weights[path.id()];
  }

  boolean isSeconds() {
    return List.of("sec", "s", "seconds").contains(metric.unit());
  }

  /** The call path's callers from the root down, and itself. */
  static Deque<CallPath> frames(CallPath path) {
    Deque<CallPath> frames = new ArrayDeque<>();
    for (Optional<CallPath> at = Optional.of(path); at.isPresent(); at = at.get().parent()) {
      frames.push(at.get());
    }
    return frames;
  }

  private static List<Location> ofRank(CubeFile file, int rank) throws CubeFileException {
    List<Location> found = file.locations().stream().filter(l -> l.group().rank() == rank).toList();
    if (found.isEmpty()) {
      List<String> ranks = file.groups().stream().map(g -> String.valueOf(g.rank())).toList();
      throw new CubeFileException(
          file.path() + " has no rank " + rank + ". Choose one of " + some(ranks) + ".");
    }
    if (Processes.isSum(found.get(0).group())) {
      throw new CubeFileException(
          "%s has rank %s only in a sum of several. Choose a rank that was kept, or leave --rank out."
              .formatted(file.path(), rank));
    }
    return found;
  }

  private static List<Location> ofThread(CubeFile file, List<Location> among, String thread)
      throws CubeFileException {
    List<Location> found = among.stream().filter(l -> l.name().equals(thread)).toList();
    if (found.isEmpty()) {
      found = among.stream().filter(l -> String.valueOf(l.rank()).equals(thread)).toList();
    }
    if (found.isEmpty()) {
      List<String> names =
          among.stream().map(l -> l.rank() + " '" + l.name() + "'").distinct().toList();
      throw new CubeFileException(
          file.path()
              + " has no thread '"
              + thread
              + "' there. Give a number or name: "
              + some(names)
              + ".");
    }
    return found;
  }

  private static String some(List<String> names) {
    String first = names.stream().limit(MOST_NAMES).collect(Collectors.joining(", "));
    return names.size() > MOST_NAMES ? first + ", ..., " + names.get(names.size() - 1) : first;
  }
}
