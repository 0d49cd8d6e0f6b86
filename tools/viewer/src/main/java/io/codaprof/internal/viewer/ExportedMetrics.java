package io.codaprof.internal.viewer;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.viewer.FileJson.MetricInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The metrics that fit one page. One goes or stays with all its parts, which it is made of. */
final class ExportedMetrics {
  final Map<Integer, MetricValues> kept = new TreeMap<>();

  private final FileJson model;
  private final List<Integer> leftOut = new ArrayList<>();

  /**
   * @throws CubeFileException if not even the metric that the page opens on fits
   */
  ExportedMetrics(Subject subject, long limitBytes) throws IOException {
    model = subject.model;
    List<String> names = model.metrics().stream().map(MetricInfo::name).toList();
    int first = rootOf(names.indexOf(model.firstMetric()));
    Map<Integer, Map<Integer, MetricValues>> families =
        new TreeMap<>(Comparator.comparingInt(root -> root == first ? -1 : root));
    subject.values.forEach(
        (index, values) ->
            families.computeIfAbsent(rootOf(index), root -> new TreeMap<>()).put(index, values));
    long room = limitBytes;
    for (Map.Entry<Integer, Map<Integer, MetricValues>> family : families.entrySet()) {
      long bytes = 0;
      for (MetricValues values : family.getValue().values()) {
        long cells = (long) values.occupied().cardinality() * model.locations().size();
        bytes += cells * values.merge().width() * Double.BYTES;
      }
      if (bytes <= room) {
        room -= bytes;
        kept.putAll(family.getValue());
      } else if (family.getKey() == first || model.comparison() != null) {
        // A difference is shown with both its sides, so a comparison can spare nothing.
        throw new CubeFileException(
            "%s is too large for one page, which holds %s MiB of values. Shrink it with coda aggregate, or view it without --export."
                .formatted(model.title(), limitBytes >> 20));
      } else {
        leftOut.addAll(family.getValue().keySet());
      }
    }
  }

  long rows() throws IOException {
    long rows = 0;
    for (MetricValues values : kept.values()) {
      rows += values.occupied().cardinality();
    }
    return rows;
  }

  List<String> namesLeftOut() {
    return leftOut.stream()
        .map(model.metrics()::get)
        .filter(metric -> metric.parent() == FileJson.NO_PARENT)
        .map(MetricInfo::displayName)
        .toList();
  }

  /** They stay in the tree of metrics, where they say why they have no values. */
  void markLeftOut(JsonArray metrics) {
    for (int index : leftOut) {
      JsonObject metric = metrics.get(index).getAsJsonObject();
      metric.addProperty("kind", "unsupported");
      metric.addProperty("problem", "It did not fit this page. Open the file with coda view.");
    }
  }

  private int rootOf(int metric) {
    int root = metric;
    while (root >= 0 && model.metrics().get(root).parent() != FileJson.NO_PARENT) {
      root = model.metrics().get(root).parent();
    }
    return root;
  }
}
