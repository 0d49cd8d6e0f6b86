package io.codaprof.internal.bench;

import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Ranks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Map;
import mpi.MPI;

/**
 * The baseline: writes this rank's real measurement with a barrier and a gather for every row. It
 * takes all ranks to have the same call paths and locations, and so is spared unifying them.
 */
final class GatherPerRow {
  private final ProcessProfile profile =
      Ranks.of(MPI.class.getClassLoader()).measurement().freeze();
  private final int ranks = MPI.COMM_WORLD.Size();
  private final int locations = profile.locations().size();
  private final CubeDefinitions definitions = definitions(profile);

  private interface RowSink {
    void accept(long[] row) throws IOException;
  }

  /** Every rank must call it. */
  void write(Path file) throws IOException {
    if (MPI.COMM_WORLD.Rank() != 0) {
      for (int metric = 0; metric < profile.metrics().size(); metric++) {
        gather(metric, rowsOf(metric), row -> {});
      }
      return;
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(ranks * locations * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try (CubeWriter writer = CubeWriter.create(file, definitions, ranks * locations)) {
      for (int metric = 0; metric < profile.metrics().size(); metric++) {
        int[] rows = rowsOf(metric);
        MetricWriter values = writer.beginMetric(metric, rows);
        gather(
            metric,
            rows,
            row -> {
              bytes.clear().asLongBuffer().put(row);
              values.write(bytes);
            });
        values.end();
      }
      writeSystemTree(writer.beginSystemTree());
      writer.commit();
    }
  }

  /** Like Coda, stores no rows of a metric in which nothing was recorded. */
  private int[] rowsOf(int metric) {
    Column column = profile.locations().get(locations - 1).values().column(metric);
    for (int cell = 0; cell < column.size(); cell++) {
      if (!column.isNeutral(cell)) {
        return definitions.callPaths(orderOf(profile.metrics().get(metric)));
      }
    }
    return new int[0];
  }

  private void gather(int metric, int[] rows, RowSink sink) throws IOException {
    if (rows.length == 0) {
      return;
    }
    Column[] columns = new Column[locations];
    for (int i = 0; i < locations; i++) {
      columns[i] = byCallPath(profile.locations().get(i).values(), metric);
    }
    long[] own = new long[locations];
    long[] all = new long[ranks * locations];
    for (int path : rows) {
      for (int i = 0; i < locations; i++) {
        own[i] = columns[i].word(path, 0);
      }
      MPI.COMM_WORLD.Barrier();
      // MPJ's Gather is right only with offsets of zero.
      MPI.COMM_WORLD.Gather(own, 0, locations, MPI.LONG, all, 0, locations, MPI.LONG, 0);
      sink.accept(all);
    }
  }

  private Column byCallPath(LocationValues values, int metric) {
    CallPaths paths = profile.paths();
    Column sparse = values.column(metric);
    Column dense = new Column(sparse.kind(), paths.size());
    for (int cell = 0; cell < values.size(); cell++) {
      dense.setWord(values.path(cell), 0, sparse.word(cell, 0));
    }
    if (orderOf(profile.metrics().get(metric)) == RowOrder.INCLUSIVE) {
      for (int path = paths.size() - 1; path > 0; path--) {
        dense.merge(paths.parent(path), dense, path);
      }
    }
    return dense;
  }

  private void writeSystemTree(SystemTreeWriter system) throws IOException {
    system.beginNode("machine", "machine");
    for (int rank = 0; rank < ranks; rank++) {
      system.beginGroup("MPI Rank " + rank, rank, Map.of());
      for (int i = 0; i < locations; i++) {
        system.location(rank * locations + i, profile.locations().get(i).name(), i, Map.of());
      }
      system.end();
    }
    system.end();
  }

  private static CubeDefinitions definitions(ProcessProfile profile) {
    CubeDefinitions cube = new CubeDefinitions();
    for (MetricDef metric : profile.metrics()) {
      cube.addMetric(
          CubeMetric.of(
              metric.name(), ValueType.of(metric.kind()), orderOf(metric), metric.unit()));
    }
    CallPaths paths = profile.paths();
    for (RegionDef region : paths.regions()) {
      cube.addRegion(CubeRegion.of(region.name(), region.paradigm(), region.role()));
    }
    for (int path = 0; path < paths.size(); path++) {
      cube.addCallPath(paths.parent(path), paths.regionId(path));
    }
    return cube;
  }

  private static RowOrder orderOf(MetricDef metric) {
    return metric.equals(MetricDef.TIME) ? RowOrder.INCLUSIVE : RowOrder.EXCLUSIVE;
  }
}
