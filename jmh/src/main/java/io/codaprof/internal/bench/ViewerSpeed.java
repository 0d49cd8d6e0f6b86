package io.codaprof.internal.bench;

import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** How soon the served viewer shows a large file and answers clicks, in Chromium. */
final class ViewerSpeed {
  private static final int CALL_PATHS = 2_000;
  private static final int CALLEES = 6;
  static final int THREADS = 16;
  private static final int RANKS_PER_NODE = 8;
  private static final List<CubeMetric> METRICS =
      List.of(
          CubeMetric.of("visits", ValueType.UINT64, RowOrder.EXCLUSIVE, "occ"),
          CubeMetric.of("time", ValueType.DOUBLE, RowOrder.INCLUSIVE, "sec"),
          CubeMetric.of("min_time", ValueType.MINDOUBLE, RowOrder.EXCLUSIVE, "sec"),
          CubeMetric.of("max_time", ValueType.MAXDOUBLE, RowOrder.EXCLUSIVE, "sec"));

  private ViewerSpeed() {}

  static void run(Checkout checkout, boolean quick) throws IOException, InterruptedException {
    int locations = quick ? 1_024 : 16_384;
    Path file = checkout.scratch().resolve("large.cubex");
    write(file, locations);
    System.out.printf(
        Locale.ROOT,
        "%,d call paths, %,d locations, %,d MB, in the page cache.%n%n",
        CALL_PATHS,
        locations,
        Files.size(file) / 1_000_000);
    inBrowser("speed.js", file, quick ? 1 : 5);
    Files.delete(file);
  }

  static void inBrowser(String script, Path viewed, int runs)
      throws IOException, InterruptedException {
    if (!Files.isDirectory(Path.of("tools/viewer/node_modules"))) {
      execute("npm", "--prefix", "tools/viewer", "--silent", "ci");
    }
    execute(
        "node", "tools/viewer/src/test/js/" + script, viewed.toString(), Integer.toString(runs));
  }

  private static void execute(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).inheritIO().start();
    if (!process.waitFor(10, TimeUnit.MINUTES) || process.exitValue() != 0) {
      process.destroy();
      throw new IOException(String.join(" ", command) + " failed");
    }
  }

  static void write(Path file, int locations) throws IOException {
    CubeDefinitions definitions = new CubeDefinitions();
    METRICS.forEach(definitions::addMetric);
    int mpi = definitions.addRegion(CubeRegion.of("MPI_Wait", "mpi", "function"));
    for (int path = 0; path < CALL_PATHS; path++) {
      boolean lastLeaf = path * CALLEES >= CALL_PATHS && path % CALLEES == 0;
      int region =
          lastLeaf
              ? mpi
              : definitions.addRegion(
                  CubeRegion.of("org.example.Solver.step" + path, "compiler", "function"));
      definitions.addCallPath(path == 0 ? CubeDefinitions.NO_PARENT : (path - 1) / CALLEES, region);
    }
    // Each call path takes from 1 to 2 s itself.
    double[] inclusive = new double[CALL_PATHS];
    SplittableRandom random = new SplittableRandom(1);
    for (int path = CALL_PATHS - 1; path >= 0; path--) {
      inclusive[path] += random.nextDouble(1, 2);
      if (path > 0) {
        inclusive[(path - 1) / CALLEES] += inclusive[path];
      }
    }
    try (CubeWriter writer = CubeWriter.create(file, definitions, locations)) {
      for (int metric = 0; metric < METRICS.size(); metric++) {
        MetricWriter rows = writer.beginMetric(metric);
        boolean time = METRICS.get(metric).order() == RowOrder.INCLUSIVE;
        for (int path : definitions.callPaths(METRICS.get(metric).order())) {
          if (metric == 0) {
            rows.writeLongs(random.longs(locations, 1, 1_000).toArray());
          } else {
            double least = time ? inclusive[path] : metric / 10.0;
            rows.writeDoubles(random.doubles(locations, least, least + 0.1).toArray());
          }
        }
        rows.end();
      }
      writeMachine(writer.beginSystemTree(), locations / THREADS);
      writer.commit();
    }
  }

  static void writeMachine(SystemTreeWriter system, int ranks) throws IOException {
    system.beginNode("cluster", "machine");
    for (int first = 0; first < ranks; first += RANKS_PER_NODE) {
      system.beginNode("node " + first / RANKS_PER_NODE, "node");
      for (int rank = first; rank < first + RANKS_PER_NODE; rank++) {
        system.beginGroup("rank " + rank, rank, Map.of());
        for (int thread = 0; thread < THREADS; thread++) {
          system.location(rank * THREADS + thread, "worker-" + thread, thread, Map.of());
        }
        system.end();
      }
      system.end();
    }
    system.end();
  }
}
