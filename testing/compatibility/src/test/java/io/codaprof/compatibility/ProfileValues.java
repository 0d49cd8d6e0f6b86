package io.codaprof.compatibility;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.SystemNode;
import io.codaprof.analysis.Tuple;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A profile as the reader API gives it, by names instead of ids, which may be renumbered. */
final class ProfileValues {
  private ProfileValues() {}

  static Map<String, Object> of(Path profile) throws IOException {
    try (CubeFile file = CubeFile.open(profile)) {
      Map<String, Location> locations = new TreeMap<>();
      for (Location each : file.locations()) {
        String name = "rank " + each.group().rank() + ", " + each.name();
        if (locations.put(name, each) != null) {
          throw new IllegalStateException("two locations are called " + name);
        }
      }
      Map<String, Object> places = new TreeMap<>();
      locations.forEach((name, each) -> places.put(name, describe(each)));
      Map<String, Object> metrics = new TreeMap<>();
      for (Metric each : file.metrics()) {
        metrics.put(each.name(), each.kind() + " in " + each.unit());
      }
      Map<String, Object> paths = new TreeMap<>();
      for (CallPath path : file.callPaths()) {
        Map<String, Object> values = new TreeMap<>();
        for (Metric metric : file.metrics()) {
          values.put(metric.name(), row(file, metric, path, locations.values()));
        }
        paths.put(name(path), Map.of("region", describe(path.region()), "values", values));
      }
      return Map.of(
          "attributes", file.attributes(),
          "metrics", metrics,
          "locations", places,
          "order of values", List.copyOf(locations.keySet()),
          "call paths", paths);
    }
  }

  private static List<Double> row(
      CubeFile file, Metric metric, CallPath path, Iterable<Location> order) throws IOException {
    List<Double> row = new ArrayList<>();
    if (metric.kind() == Metric.Kind.TUPLE) {
      List<Tuple> tuples = file.tuples(metric, path);
      for (Location location : order) {
        Tuple it = tuples.get(location.id());
        row.addAll(
            List.of((double) it.count(), it.minimum(), it.maximum(), it.sum(), it.sumOfSquares()));
      }
    } else {
      double[] cells = file.exclusive(metric, path);
      order.forEach(location -> row.add(cells[location.id()]));
    }
    return row;
  }

  private static String name(CallPath path) {
    return path.parent().map(parent -> name(parent) + " > ").orElse("")
        + path.region().name()
        + (path.parameters().isEmpty() ? "" : " " + new TreeMap<>(path.parameters()));
  }

  private static Map<String, Object> describe(CodeRegion it) {
    return Map.of(
        "source", List.of(it.mangledName(), it.sourceFile(), it.beginLine(), it.endLine()),
        "role", List.of(it.paradigm(), it.role()),
        "attributes", it.attributes());
  }

  private static Map<String, Object> describe(Location it) {
    return Map.of(
        "node", name(it.group().node()),
        "threads", it.threads(),
        "attributes", it.attributes(),
        "process", it.group().attributes());
  }

  private static String name(SystemNode node) {
    return node.parent().map(parent -> name(parent) + "/").orElse("")
        + (node.level() + "=" + node.name());
  }
}
