package io.codaprof.internal.bench;

import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.systemtree.SystemTreeVisitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The root's part in finalizing one call path, with either kind of system tree definition. */
final class HelloWorld {
  record Cost(double millis, double kib) {}

  interface Tree {
    void walk(SystemTreeVisitor visitor) throws IOException;
  }

  interface Source {
    Tree receive() throws IOException;
  }

  private HelloWorld() {}

  static Cost measure(Path file, int ranks, Source source) throws IOException {
    long before = LiveHeap.bytes();
    long start = System.nanoTime();
    Tree tree = source.receive();
    CubeDefinitions cube = new CubeDefinitions();
    cube.addMetric(new CubeMetric("time", "Time", ValueType.DOUBLE, RowOrder.EXCLUSIVE, "sec", ""));
    cube.addRegion(new CubeRegion("main", "main", "user", "function", "", 1, 1, Map.of()));
    cube.addCallPath(-1, 0, List.of());
    try (CubeWriter writer = CubeWriter.create(file, cube, ranks)) {
      MetricWriter values = writer.beginMetric(0);
      for (int rank = 0; rank < ranks; rank++) {
        values.writeDoubles(1);
      }
      values.end();
      SystemTreeWriter out = writer.beginSystemTree();
      tree.walk(
          new SystemTreeVisitor() {
            @Override
            public void enterNode(String className, String name) throws IOException {
              out.beginNode(name, className);
            }

            @Override
            public void process(int rank, int locations, long firstLocationId) throws IOException {
              out.beginGroup("MPI Rank " + rank, rank, Map.of());
              out.location((int) firstLocationId, "main", 0, Map.of());
              out.end();
            }

            @Override
            public void leaveNode() throws IOException {
              out.end();
            }
          });
      long paused = System.nanoTime();
      long held = LiveHeap.bytes() - before;
      long resumed = System.nanoTime();
      writer.commit();
      return new Cost((System.nanoTime() - resumed + paused - start) / 1e6, held / 1024.0);
    } finally {
      java.lang.ref.Reference.reachabilityFence(tree);
      java.lang.ref.Reference.reachabilityFence(source);
      Files.deleteIfExists(file);
    }
  }
}
