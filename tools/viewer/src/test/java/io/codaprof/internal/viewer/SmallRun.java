package io.codaprof.internal.viewer;

import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A profile in which {@code main} calls some regions, and all ranks are alike. */
final class SmallRun {
  private final CubeDefinitions definitions = new CubeDefinitions();
  private final List<Double> times = new ArrayList<>(List.of(1.0));
  private final Map<String, String> ofRanks = new HashMap<>();
  private final Map<CubeRegion, Integer> regions = new HashMap<>();
  private final int ranks;

  SmallRun(int ranks) {
    this.ranks = ranks;
    definitions.addMetric(CubeMetric.of("time", ValueType.DOUBLE, RowOrder.EXCLUSIVE, "sec"));
    int main = definitions.addRegion(CubeRegion.of("main", "compiler", "function"));
    definitions.addCallPath(CubeDefinitions.NO_PARENT, main);
  }

  SmallRun call(String name, double seconds) {
    return call(
        CubeRegion.of(name, name.startsWith("MPI_") ? "mpi" : "compiler", "function"), seconds);
  }

  SmallRun inferred(String name, double seconds) {
    ofRanks.putAll(Map.of("Coda::sampling_interval", "0.01", "Coda::stacks", "true"));
    Map<String, String> mark = Map.of("Coda::inferred", "true");
    return call(new CubeRegion(name, name, "sampling", "function", "", -1, -1, mark), seconds);
  }

  SmallRun with(String key, String value) {
    definitions.attribute(key, value);
    return this;
  }

  Path write(Path file) throws IOException {
    try (CubeWriter writer = CubeWriter.create(file, definitions, ranks)) {
      MetricWriter rows = writer.beginMetric(0);
      for (double seconds : times) {
        rows.writeDoubles(
            Collections.nCopies(ranks, seconds).stream().mapToDouble(it -> it).toArray());
      }
      rows.end();
      SystemTreeWriter system = writer.beginSystemTree();
      system.beginNode("machine", "machine");
      for (int rank = 0; rank < ranks; rank++) {
        system.beginGroup("rank " + rank, rank, ofRanks);
        system.location(rank, "main", 0, Map.of());
        system.end();
      }
      system.end();
      writer.commit();
    }
    return file;
  }

  private SmallRun call(CubeRegion region, double seconds) {
    definitions.addCallPath(0, regions.computeIfAbsent(region, definitions::addRegion));
    times.add(seconds);
    return this;
  }
}
