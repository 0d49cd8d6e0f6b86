package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the metrics that have a meaning for reports. */
public final class ReportMetrics {
  static final String TIME = "time";
  static final String VISITS = "visits";
  static final String NUM_THREADS = "num_threads";

  private static final Set<String> SECONDS = Set.of("sec", "s", "seconds", "");

  private ReportMetrics() {}

  /** Time, or else the first metric that can be summed, or else the first that can be read. */
  public static Metric preferred(CubeFile file) throws CubeFileException {
    return sum(file, TIME)
        .or(() -> readable(file).stream().filter(PathSums::isSummable).findFirst())
        .or(() -> readable(file).stream().findFirst())
        .orElseThrow(
            () -> new CubeFileException(file.path() + " has no metric that Coda can evaluate."));
  }

  public static Metric named(CubeFile file, String name) throws CubeFileException {
    Optional<Metric> metric = file.metric(name);
    if (metric.isPresent() && metric.get().problem().isEmpty()) {
      return metric.get();
    }
    String cause =
        metric
            .flatMap(Metric::problem)
            .map(p -> "cannot be evaluated (" + p + ")")
            .orElse("is not");
    List<String> names = readable(file).stream().map(Metric::name).toList();
    throw new CubeFileException(
        "The metric '%s' %s in %s. Choose one of: %s"
            .formatted(name, cause, file.path(), String.join(", ", names)));
  }

  /** Whether it is the run's time. One of that name in another unit would pass for seconds. */
  public static boolean isTime(Metric metric) {
    return metric.name().equals(TIME) && SECONDS.contains(metric.unit());
  }

  /** The name to show. Coda stores two that would pass for the activity "waiting". */
  public static String title(Metric metric) {
    return metric
        .displayName()
        .replaceFirst("^Time waiting( per thread)?$", "Time asleep$1")
        .replaceFirst("^Waiting time$", "Waiting for other ranks");
  }

  /** Whether the file holds one run less another, so that any value may be negative. */
  public static boolean areDifferences(CubeFile file) {
    return file.attributes().containsKey("Coda::diff.basis");
  }

  /** If the metric counts visits, the call paths that have only some of their call's. */
  public static Predicate<CallPath> lowerBounds(CubeFile file, Metric metric) {
    if (!SpecialRegions.countsVisits(metric)) {
      return path -> false;
    }
    SplitPaths splits = new SplitPaths(file.roots());
    return path -> RegionMarks.hasInexactVisits(path.region()) || splits.contains(path);
  }

  /** Whether it may be a count that is stored as a real number, as all events are. */
  public static boolean mayBeCount(Metric metric) {
    return !metric.unit().equals("sec") && isEvent(metric);
  }

  private static boolean isEvent(Metric metric) {
    return MetricDef.isEvent(metric.name());
  }

  /** The metrics that hold an event, such as {@code jvm:::cpu_time}. */
  public static List<Metric> events(CubeFile file) {
    return file.metrics().stream().filter(m -> isEvent(m) && OwnValues.suit(m)).toList();
  }

  public static List<Metric> unsupported(CubeFile file) {
    return file.metrics().stream().filter(metric -> metric.problem().isPresent()).toList();
  }

  public static Optional<Metric> visits(CubeFile file) {
    return sum(file, VISITS);
  }

  static Optional<Metric> sum(CubeFile file, String name) {
    return file.metric(name).filter(metric -> metric.kind().isSum());
  }

  /** The tuples that describe the metric's values on single threads. */
  public static Optional<Metric> tuples(CubeFile file, Metric metric) {
    return file.metric(metric.name() + "_stats")
        .or(() -> Optional.of(metric))
        .filter(each -> each.kind() == Metric.Kind.TUPLE);
  }

  private static List<Metric> readable(CubeFile file) {
    return file.metrics().stream().filter(metric -> metric.problem().isEmpty()).toList();
  }
}
