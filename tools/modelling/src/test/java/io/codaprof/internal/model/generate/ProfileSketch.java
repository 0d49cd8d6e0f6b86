package io.codaprof.internal.model.generate;

import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeParameter;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes a real profile of two ranks that measured the same, but for what they captured. */
final class ProfileSketch {
  static final int ROOT = 0;

  private static final int VISITS = 1;

  final CubeDefinitions definitions = new CubeDefinitions();

  /** By call path, metric and rank. */
  private final List<double[][]> cells = new ArrayList<>();

  ProfileSketch() {
    this(Map.of());
  }

  ProfileSketch(Map<String, String> rootAttributes) {
    metric("time", ValueType.DOUBLE, "sec");
    metric("visits", ValueType.UINT64, "occ");
    metric(ModelMarks.SUM.name(), ValueType.DOUBLE, "");
    metric(ModelMarks.MIN.name(), ValueType.MINDOUBLE, "");
    metric(ModelMarks.MAX.name(), ValueType.MAXDOUBLE, "");
    add(CubeDefinitions.NO_PARENT, regionOf(RegionDef.ROOT, rootAttributes), 0, 1);
  }

  int artificial(int parent, RegionDef region) {
    return add(parent, regionOf(region, Map.of()), 0, 1);
  }

  private static CubeRegion regionOf(RegionDef region, Map<String, String> attributes) {
    String name = region.name();
    return new CubeRegion(name, name, region.paradigm(), "artificial", "", -1, -1, attributes);
  }

  int call(int parent, String name, double seconds, CubeParameter... parameters) {
    return add(parent, CubeRegion.of(name, "compiler", "function"), seconds, 1, parameters);
  }

  int visited(int parent, String name, int visits) {
    return add(parent, CubeRegion.of(name, "compiler", "function"), 1, visits);
  }

  int inferred(int parent, String name, double seconds) {
    Map<String, String> marks = Map.of("Coda::inferred", "true");
    return add(
        parent, new CubeRegion(name, name, "sampling", "function", "", -1, -1, marks), seconds, 0);
  }

  /** Adds the metric of a sampled run. Call it once, after the last call path. */
  void interpreted(int path, double seconds) {
    metric("interpreted_time", ValueType.DOUBLE, "sec");
    for (int id = 0; id < cells.size(); id++) {
      double[][] row = Arrays.copyOf(cells.get(id), cells.get(id).length + 1);
      row[row.length - 1] = id == path ? new double[] {seconds, seconds} : new double[2];
      cells.set(id, row);
    }
  }

  int withMarks(int parent, String name, double seconds, Map<String, String> marks) {
    return add(
        parent, new CubeRegion(name, name, "compiler", "function", "", -1, -1, marks), seconds, 1);
  }

  int uncounted(int parent, String name, int visits) {
    Map<String, String> marks = Map.of("Coda::visits_exact", "false");
    return add(
        parent, new CubeRegion(name, name, "compiler", "function", "", -1, -1, marks), 1, visits);
  }

  int marked(int parent, String kind, String name, String expression, double seconds, int visits) {
    Map<String, String> marks =
        Map.of(ModelMarks.KIND, kind, ModelMarks.NAME, name, ModelMarks.EXPRESSION, expression);
    String region = kind + " " + name;
    return add(
        parent, new CubeRegion(region, region, "user", "code", "", -1, -1, marks), seconds, visits);
  }

  /** One capture on each rank. */
  void capture(int parent, String name, double first, double second) {
    double[][] row = cells.get(marked(parent, ModelMarks.VALUE, name, "", 0, 1));
    for (int metric = VISITS + 1; metric < row.length; metric++) {
      row[metric] = new double[] {first, second};
    }
  }

  Path writeTo(Path folder) throws IOException {
    Path file = Files.createDirectories(folder).resolve("profile.cubex");
    try (CubeWriter writer = CubeWriter.create(file, definitions, 2)) {
      for (int metric = 0; metric < cells.get(ROOT).length; metric++) {
        MetricWriter rows = writer.beginMetric(metric);
        for (int path : definitions.callPaths(RowOrder.EXCLUSIVE)) {
          double[] row = cells.get(path)[metric];
          if (metric == VISITS) {
            rows.writeLongs((long) row[0], (long) row[1]);
          } else {
            rows.writeDoubles(row);
          }
        }
        rows.end();
      }
      SystemTreeWriter tree = writer.beginSystemTree();
      tree.beginNode("host", "machine");
      for (int rank : List.of(0, 1)) {
        tree.beginGroup("process " + rank, rank, Map.of());
        tree.location(rank, "main", 0, Map.of());
        tree.end();
      }
      tree.end();
      writer.commit();
    }
    return file;
  }

  private void metric(String name, ValueType type, String unit) {
    definitions.addMetric(CubeMetric.of(name, type, RowOrder.EXCLUSIVE, unit));
  }

  private int add(
      int parent, CubeRegion region, double seconds, int visits, CubeParameter... parameters) {
    cells.add(new double[][] {{seconds, seconds}, {visits, visits}, {0, 0}, {0, 0}, {0, 0}});
    return definitions.addCallPath(parent, definitions.addRegion(region), List.of(parameters));
  }
}
