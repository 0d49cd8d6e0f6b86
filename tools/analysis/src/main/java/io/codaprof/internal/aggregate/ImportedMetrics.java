package io.codaprof.internal.aggregate;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.reader.RowAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The metrics of a file that can be merged, beside their definitions for the strategies. */
final class ImportedMetrics {
  final List<Metric> sources = new ArrayList<>();
  final List<MetricDef> definitions = new ArrayList<>();

  /** One entry for each metric that is left out: its name, and why. */
  final List<String> dropped = new ArrayList<>();

  ImportedMetrics(CubeFile file) throws IOException {
    for (Metric metric : file.metrics()) {
      if (metric.problem().isPresent()) {
        dropped.add(metric.name() + " (" + metric.problem().get() + ")");
      } else if (PathSums.isRate(metric)) {
        dropped.add(metric.name() + " (values in " + metric.unit() + " cannot be added up)");
      } else if (indexOf(metric.name()) >= 0) {
        dropped.add(metric.name() + " (a second metric of that name)");
      } else {
        sources.add(metric);
        definitions.add(
            new MetricDef(
                metric.name(),
                metric.displayName(),
                metric.unit(),
                metric.description(),
                kindOf(file, metric)));
      }
    }
  }

  int indexOf(String name) {
    return MetricDef.indexOf(definitions, name);
  }

  private static MetricDef.Kind kindOf(CubeFile file, Metric metric) throws IOException {
    MetricDef.Kind stored = RowAccess.typeOf(file, metric).kind();
    return stored == MetricDef.Kind.LONG_SUM && !fitsCounter(file, metric)
        ? MetricDef.Kind.DOUBLE_SUM
        : stored;
  }

  /** Integers are written unsigned, and a process's sum must not overflow. */
  private static boolean fitsCounter(CubeFile file, Metric metric) throws IOException {
    boolean[] fits = {true};
    double largest = (double) Long.MAX_VALUE / Math.max(1, file.locations().size());
    RowAccess.sweep(
        file,
        metric,
        Progress.NONE,
        (path, row) -> fits[0] &= Arrays.stream(row).allMatch(v -> v >= 0 && v < largest));
    return fits[0];
  }
}
