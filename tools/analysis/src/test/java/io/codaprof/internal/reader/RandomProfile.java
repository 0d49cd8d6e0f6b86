package io.codaprof.internal.reader;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** A random call tree with one time, visits, minimum and tuple for each cell. */
final class RandomProfile {
  final int[] parents;
  final int width;

  /** Multiples of 1/8 with either sign, so that sums are exact. */
  final double[][] time;

  final long[][] visits;
  private final boolean compress;

  RandomProfile(long seed, boolean compress) {
    Random random = new Random(seed);
    this.compress = compress;
    parents = new int[1 + random.nextInt(25)];
    width = 1 + random.nextInt(6);
    time = new double[parents.length][width];
    visits = new long[parents.length][width];
    for (int id = 0; id < parents.length; id++) {
      parents[id] = id == 0 ? -1 : random.nextInt(id);
      if (id == 0 || random.nextBoolean()) {
        Arrays.setAll(time[id], i -> (random.nextInt(1000) - 100) / 8.0);
        Arrays.setAll(visits[id], i -> random.nextLong() | 1);
      }
    }
  }

  double[] inclusiveTime(int id) {
    double[] sum = time[id].clone();
    for (int child = id + 1; child < parents.length; child++) {
      if (parents[child] == id) {
        double[] part = inclusiveTime(child);
        Arrays.setAll(sum, i -> sum[i] + part[i]);
      }
    }
    return sum;
  }

  Tuple tuple(int id, int location) {
    double value = time[id][location];
    return value == 0 ? Tuple.EMPTY : new Tuple(1, value, value, value, value * value);
  }

  Path write(Path file) throws IOException {
    CubeDefinitions definitions = new CubeDefinitions();
    definitions.addMetric(CubeMetric.of("time", ValueType.DOUBLE, RowOrder.INCLUSIVE, "sec"));
    definitions.addMetric(CubeMetric.of("visits", ValueType.UINT64, RowOrder.EXCLUSIVE, "occ"));
    definitions.addMetric(CubeMetric.of("min", ValueType.MINDOUBLE, RowOrder.EXCLUSIVE, "sec"));
    definitions.addMetric(CubeMetric.of("stats", ValueType.TAU_ATOMIC, RowOrder.EXCLUSIVE, "sec"));
    definitions.addMetric(CubeMetric.of("empty", ValueType.INT64, RowOrder.EXCLUSIVE, "occ"));
    definitions.addRegion(CubeRegion.of("A.<init> & é", "user", "function"));
    for (int parent : parents) {
      definitions.addCallPath(parent, 0);
    }
    CubeWriter.Option[] options =
        compress
            ? new CubeWriter.Option[] {CubeWriter.Option.COMPRESS, CubeWriter.Option.REPLACE}
            : new CubeWriter.Option[] {CubeWriter.Option.REPLACE};
    try (CubeWriter writer = CubeWriter.create(file, definitions, width, options)) {
      writeRows(writer, definitions);
      SystemTreeWriter system = writer.beginSystemTree();
      system.beginNode("cluster", "machine");
      system.beginGroup("rank 3", 3, Map.of());
      for (int i = 0; i < width; i++) {
        system.location(width - 1 - i, "thread " + i, i, Map.of("Coda::threads", "7"));
      }
      system.end();
      system.end();
      writer.commit();
    }
    return file;
  }

  private void writeRows(CubeWriter writer, CubeDefinitions definitions) throws IOException {
    MetricWriter values = writer.beginMetric(0);
    for (int id : definitions.callPaths(RowOrder.INCLUSIVE)) {
      values.writeDoubles(inclusiveTime(id));
    }
    values.end();
    int[] all = definitions.callPaths(RowOrder.EXCLUSIVE);
    int[] visited = Arrays.stream(all).filter(id -> visits[id][0] != 0).toArray();
    values = writer.beginMetric(1, visited);
    for (int id : visited) {
      values.writeLongs(visits[id]);
    }
    values.end();
    values = writer.beginMetric(2);
    for (int id : all) {
      values.writeDoubles(
          Arrays.stream(time[id]).map(t -> t == 0 ? Double.MAX_VALUE : t).toArray());
    }
    values.end();
    values = writer.beginMetric(3);
    for (int id : all) {
      for (int i = 0; i < width; i++) {
        Tuple cell = tuple(id, i);
        values.writeTuple(
            cell.count(), cell.minimum(), cell.maximum(), cell.sum(), cell.sumOfSquares());
      }
    }
    values.end();
    writer.beginMetric(4, new int[0]).end();
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  static String dump(CubeFile cube, String metric) throws IOException {
    StringWriter out = new StringWriter();
    CsvDump.write(cube, metric, false, false, out);
    return out.toString();
  }
}
