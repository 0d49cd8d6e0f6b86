package io.codaprof.internal.snapshot;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.systemtree.Level;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Made-up snapshots, and their content as something that can be compared. */
final class Snapshots {
  private Snapshots() {}

  static Snapshot of(int rank, ProcessProfile profile) {
    return new Snapshot(
        "run",
        rank,
        8,
        Snapshot.Reason.EXIT,
        1_700_000_000_000L,
        Aggregation.NONE,
        Map.of("Coda::device", "niodev"),
        List.of(new Level("machine", "m"), new Level("node", "n1")),
        profile,
        RankPosition.UNKNOWN);
  }

  /** Uses every field. It is what version-1.snapshot holds, so it must never change. */
  static Snapshot sample() {
    CallPaths paths = new CallPaths();
    int solve =
        paths.define(
            new RegionDef(
                "user", "lös\uD800e", "()V", "function", "S.java", 3, 9, Map.of("a", "b")));
    paths.child(0, solve, List.of(new Parameter("n", "7", true), new Parameter("s", "x", false)));
    paths.child(1, RegionDef.of("mpi", "MPI_Send", "point2point"));
    List<MetricDef> metrics = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    List<String> names = List.of("visits", "time", "min_time", "max_time", "sizes");
    for (MetricDef.Kind kind : MetricDef.Kind.values()) {
      Column column = new Column(kind, 3);
      for (int cell = 0; cell < 3; cell++) {
        switch (kind) {
          case LONG_SUM -> column.setLong(cell, cell + 1);
          case TUPLE -> column.addSample(cell, cell + 0.25);
          default -> column.setDouble(cell, cell + 0.5);
        }
      }
      metrics.add(new MetricDef(names.get(metrics.size()), "Shown", "occ", "Told", kind));
      columns.add(column);
    }
    LocationValues values = new LocationValues(new int[] {0, 1, 2}, columns);
    List<ProfileLocation> locations =
        List.of(
            new ProfileLocation("main", ProfileLocation.Kind.INITIAL, 1, Map.of(), values),
            new ProfileLocation(
                "worker", ProfileLocation.Kind.THREAD, 1, Map.of("k", "v"), values));
    return of(5, new ProcessProfile(metrics, paths, locations, Map.of("p", "q")));
  }

  static byte[] encode(Snapshot snapshot) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    SnapshotEncoder.write(snapshot, bytes);
    return bytes.toByteArray();
  }

  static Snapshot decode(byte[] bytes) throws IOException {
    return SnapshotDecoder.read(new ByteArrayInputStream(bytes));
  }

  static List<Object> content(Snapshot it) {
    ProcessProfile profile = it.profile();
    CallPaths paths = profile.paths();
    List<Object> all = new ArrayList<>();
    all.add(List.of(it.runId(), it.rank(), it.ranks(), it.reason(), it.takenAtMillis()));
    all.add(List.of(it.aggregation(), it.fileAttributes(), it.systemPath(), it.position()));
    all.add(List.of(profile.metrics(), profile.attributes(), paths.regions()));
    for (int path = 0; path < paths.size(); path++) {
      all.add(List.of(paths.parent(path), paths.regionId(path), paths.parameters(path)));
    }
    for (ProfileLocation each : profile.locations()) {
      all.add(List.of(each.name(), each.kind(), each.threads(), each.attributes()));
      all.add(Arrays.toString(each.values().paths()));
      for (Column column : each.values().columns()) {
        int words = column.kind().words();
        for (int i = 0; i < column.size() * words; i++) {
          all.add(column.word(i / words, i % words));
        }
      }
    }
    return all;
  }
}
