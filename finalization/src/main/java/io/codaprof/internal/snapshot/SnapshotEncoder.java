package io.codaprof.internal.snapshot;

import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.unification.CallPathCodec;
import io.codaprof.internal.unification.MetricOrder;
import io.codaprof.internal.unification.ProtoWriter;
import io.codaprof.internal.unification.SortedRegions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Streams the messages of snapshot.proto in small pieces, since the heap may be nearly full. */
final class SnapshotEncoder {
  static final int HEADER = 1;
  static final int METRIC = 2;
  static final int REGION = 3;
  static final int CALL_PATH = 4;
  static final int LOCATION = 5;
  static final int CELLS = 6;

  private static final int CELLS_AT_A_TIME = 256;

  private SnapshotEncoder() {}

  static void write(Snapshot snapshot, OutputStream target) throws IOException {
    Blocks.Writer out = new Blocks.Writer(target);
    out.add(HEADER, header(snapshot));
    finishWith(snapshot.profile(), out);
  }

  static void finishWith(ProcessProfile profile, Blocks.Writer out) throws IOException {
    for (MetricDef metric : profile.metrics()) {
      out.add(METRIC, MetricOrder.encode(metric));
    }
    for (RegionDef region : profile.paths().regions()) {
      out.add(REGION, SortedRegions.encode(region));
    }
    for (int path = 1; path < profile.paths().size(); path++) {
      out.add(CALL_PATH, CallPathCodec.encode(profile.paths(), path));
    }
    int cellBytes = cellBytes(profile.metrics());
    for (ProfileLocation location : profile.locations()) {
      out.add(
          LOCATION,
          new ProtoWriter()
              .text(1, location.name())
              .text(2, location.kind().keyword())
              .number(3, location.threads())
              .attributes(4, location.attributes()));
      for (int first = 0; first < location.values().size(); first += CELLS_AT_A_TIME) {
        out.add(CELLS, cells(location.values(), first, cellBytes));
      }
    }
    out.finish();
  }

  /** The size of all values of one call path in one location. */
  static int cellBytes(List<MetricDef> metrics) {
    int words = 0;
    for (MetricDef metric : metrics) {
      words += metric.kind().words();
    }
    return words * Long.BYTES;
  }

  private static ProtoWriter header(Snapshot snapshot) throws IOException {
    ProtoWriter out =
        new ProtoWriter()
            .text(1, snapshot.runId())
            .number(2, snapshot.rank())
            .number(3, snapshot.ranks())
            .text(4, snapshot.reason().keyword())
            .number(5, snapshot.takenAtMillis())
            .text(6, snapshot.aggregation().keyword())
            .attributes(7, snapshot.fileAttributes());
    for (Level level : snapshot.systemPath()) {
      out.message(8, new ProtoWriter().text(1, level.className()).text(2, level.name()));
    }
    out.attributes(9, snapshot.profile().attributes());
    return snapshot.position().isKnown()
        ? out.message(10, PositionCodec.encode(snapshot.position()))
        : out;
  }

  private static ProtoWriter cells(LocationValues values, int first, int cellBytes)
      throws IOException {
    int[] paths = new int[Math.min(CELLS_AT_A_TIME, values.size() - first)];
    for (int i = 0; i < paths.length; i++) {
      paths[i] = values.path(first + i);
    }
    ByteBuffer words = ByteBuffer.allocate(paths.length * cellBytes).order(ByteOrder.LITTLE_ENDIAN);
    int at = 0;
    for (Column column : values.columns()) {
      long[] from = column.words();
      int width = column.kind().words();
      for (int word = 0; word < width; word++) {
        for (int i = 0; i < paths.length; i++, at += Long.BYTES) {
          // Most estimates are zero, as the buffer is already.
          long bits = from[(first + i) * width + word];
          if (bits != 0) {
            words.putLong(at, bits);
          }
        }
      }
    }
    return new ProtoWriter().packed(1, paths).bytes(2, words.array());
  }
}
