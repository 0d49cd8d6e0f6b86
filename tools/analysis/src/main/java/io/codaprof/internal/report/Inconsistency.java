package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.output.Table;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Tells whether a file has own times or counts that no run can have had. */
public final class Inconsistency {
  /** Clocks and counters that are read at different moments leave less of the total below zero. */
  static final double NOISE = 1e-3;

  /** Followed by a metric's name: what was wrong with it in the file that was aggregated. */
  public static final String MARK = "Coda::inconsistent.";

  private static final Set<String> UNITS_OF_AMOUNTS = Set.of("sec", "occ", "bytes");

  private Inconsistency() {}

  /** Reads the metric and its parts, unless that has been done. */
  public static boolean isIn(CubeFile file, Metric metric) throws IOException {
    return fault(file, metric).isPresent();
  }

  public static Optional<String> notice(CubeFile file, Metric metric) throws IOException {
    return notice(file, metric, "The file");
  }

  /** The same under a name that tells the file from others. */
  public static Optional<String> notice(CubeFile file, Metric metric, String name)
      throws IOException {
    return fault(file, metric)
        .map(
            it -> name + " is inconsistent: " + it + ". Coda draws no conclusion from that metric.")
        .map(Table::plain);
  }

  public static Optional<String> fault(CubeFile file, Metric metric) throws IOException {
    String marked = file.attributes().get(MARK.concat(metric.name()));
    if (marked != null) {
      return Optional.of(marked);
    }
    if (!PathSums.isSummable(metric) || mayBeNegative(file, metric)) {
      return Optional.empty();
    }
    double belowZero = RowAccess.belowZero(file, metric);
    if (belowZero < 0 && -belowZero > NOISE * RowAccess.total(file, metric)) {
      return Optional.of("without their callees, some call paths have a negative " + metric.name());
    }
    double parts = 0;
    for (Metric part : metric.children()) {
      if (PathSums.isSummable(part) && part.unit().equals(metric.unit())) {
        parts += RowAccess.total(file, part);
      }
    }
    return parts > 0 && parts > (1 + NOISE) * RowAccess.total(file, metric)
        ? Optional.of("the parts of " + metric.name() + " add up to more than it has")
        : Optional.empty();
  }

  /** What Coda records of an event may be its change, as of the memory in use. */
  private static boolean mayBeNegative(CubeFile file, Metric metric) {
    return ReportMetrics.areDifferences(file)
        || (file.attributes().containsKey(Attributes.FORMAT) && MetricDef.isEvent(metric.name()))
        || !(UNITS_OF_AMOUNTS.contains(metric.unit())
            || RowAccess.typeOf(file, metric).name().startsWith("UINT"));
  }
}
