package io.codaprof.internal.diff;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeParameter;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A real file with one thread per rank. Rank r has r + 1 times the values given. */
public final class TestProfile {
  public static final int ROOT = 0;

  private final CubeDefinitions definitions = new CubeDefinitions();
  private final Map<CubeRegion, Integer> regions = new HashMap<>();
  private final List<Double> times = new ArrayList<>();
  private final List<Long> visits = new ArrayList<>();
  private Map<String, String> processAttributes = Map.of();

  public TestProfile() {
    definitions.addMetric(CubeMetric.of("time", ValueType.DOUBLE, RowOrder.EXCLUSIVE, "sec"));
    definitions.addMetric(CubeMetric.of("visits", ValueType.UINT64, RowOrder.EXCLUSIVE, "occ"));
    add(CubeDefinitions.NO_PARENT, CubeRegion.of("PROGRAM", "measurement", "artificial"), 0, 1);
  }

  public void markAsPrediction() {
    definitions.attribute(Predicted.MACHINE, "big");
  }

  /** Adds an inferred method, which makes the profile a sampled one. */
  public int inferred(int parent, String name, double seconds) {
    processAttributes = Map.of("Coda::sampling_interval", "0.01", "Coda::stacks", "true");
    return add(
        parent,
        new CubeRegion(
            name,
            name + "inferred",
            "sampling",
            "function",
            "",
            -1,
            -1,
            Map.of("Coda::inferred", "true")),
        seconds,
        0);
  }

  public int threads() {
    return add(ROOT, CubeRegion.of("THREADS", "measurement", "artificial"), 0, 1);
  }

  public static CubeRegion throttled(String name) {
    Map<String, String> marks = Map.of("Coda::throttled", "true", "Coda::visits_exact", "false");
    return new CubeRegion(name, name, "compiler", "function", "", -1, -1, marks);
  }

  public int add(int parent, String method, double seconds, long count, CubeParameter... with) {
    return add(parent, CubeRegion.of(method, "compiler", "function"), seconds, count, with);
  }

  public int add(int parent, CubeRegion region, double seconds, long count, CubeParameter... with) {
    times.add(seconds);
    visits.add(count);
    int id = regions.computeIfAbsent(region, definitions::addRegion);
    return definitions.addCallPath(parent, id, List.of(with));
  }

  public CubeFile open(Path directory, int ranks) throws IOException {
    Path file = Files.createTempDirectory(directory, "run").resolve("profile.cubex");
    try (CubeWriter writer = CubeWriter.create(file, definitions, ranks)) {
      int[] order = definitions.callPaths(RowOrder.EXCLUSIVE);
      MetricWriter rows = writer.beginMetric(0);
      for (int id : order) {
        rows.writeDoubles(
            IntStream.rangeClosed(1, ranks).mapToDouble(n -> n * times.get(id)).toArray());
      }
      rows.end();
      rows = writer.beginMetric(1);
      for (int id : order) {
        rows.writeLongs(
            IntStream.rangeClosed(1, ranks).mapToLong(n -> n * visits.get(id)).toArray());
      }
      rows.end();
      SystemTreeWriter system = writer.beginSystemTree();
      system.beginNode("machine", "machine");
      for (int rank = 0; rank < ranks; rank++) {
        system.beginGroup("rank " + rank, rank, processAttributes);
        system.location(rank, "main", 0, Map.of());
        system.end();
      }
      system.end();
      writer.commit();
    }
    return CubeFile.open(file);
  }
}
