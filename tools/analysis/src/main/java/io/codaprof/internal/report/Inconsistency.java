package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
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

  private static final Set<String> UNITS_OF_AMOUNTS = Set.of("sec", "occ", "bytes");

  private Inconsistency() {}

  /** Reads the metric, unless that has been done. */
  public static boolean isIn(CubeFile file, Metric metric) throws IOException {
    if (!PathSums.isSummable(metric) || mayBeNegative(file, metric)) {
      return false;
    }
    double belowZero = RowAccess.belowZero(file, metric);
    if (belowZero == 0) {
      return false;
    }
    double whole = 0;
    for (CallPath root : file.roots()) {
      whole += Totals.sum(file.inclusive(metric, root));
    }
    return -belowZero > NOISE * whole;
  }

  public static Optional<String> notice(CubeFile file, Metric metric) throws IOException {
    return isIn(file, metric)
        ? Optional.of(
            Table.plain(
                "The file is inconsistent: some call paths have less %s than their callees, which leaves them own values below zero. Coda draws no conclusion from that metric."
                    .formatted(metric.name())))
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
