package io.codaprof.internal.snapshot;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.unification.ProtoReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds one location from its message and the cells that follow it. */
final class LocationDecoder {
  /** Sums over all locations of a job must not overflow. */
  private static final long MAX_THREADS = 1L << 40;

  private final List<MetricDef> metrics;
  private final CallPaths paths;
  private final Map<String, String> attributes = new TreeMap<>();
  private final List<int[]> pathPieces = new ArrayList<>();
  private final List<byte[]> wordPieces = new ArrayList<>();
  private String name = "";
  private String kind = "";
  private long threads;

  LocationDecoder(ProtoReader in, List<MetricDef> metrics, CallPaths paths) throws IOException {
    this.metrics = metrics;
    this.paths = paths;
    while (in.next()) {
      switch (in.field()) {
        case 1 -> name = in.text();
        case 2 -> kind = in.text();
        case 3 -> threads = in.number();
        case 4 -> in.attribute(attributes);
        default -> throw in.unknownField();
      }
    }
    require(threads >= 0 && threads <= MAX_THREADS, "a location has an impossible thread count");
  }

  void addCells(ProtoReader in) throws IOException {
    int[] ids = {};
    byte[] words = {};
    while (in.next()) {
      switch (in.field()) {
        case 1 -> ids = in.packed();
        case 2 -> words = in.bytes();
        default -> throw in.unknownField();
      }
    }
    require(
        words.length == (long) ids.length * SnapshotEncoder.cellBytes(metrics),
        "the values do not match their call paths");
    pathPieces.add(ids);
    wordPieces.add(words);
  }

  ProfileLocation finish() throws IOException {
    ProfileLocation.Kind known =
        Arrays.stream(ProfileLocation.Kind.values())
            .filter(each -> each.keyword().equals(kind))
            .findFirst()
            .orElseThrow(() -> new IOException("a location has an unknown kind"));
    int[] visited = pathPieces.stream().flatMapToInt(Arrays::stream).toArray();
    for (int cell = 0; cell < visited.length; cell++) {
      int path = visited[cell];
      require(
          path > (cell == 0 ? -1 : visited[cell - 1]) && path < paths.size(),
          "a value has no call path");
      require(
          path == CallPaths.ROOT || Arrays.binarySearch(visited, 0, cell, paths.parent(path)) >= 0,
          "a call path was visited without its caller");
    }
    return new ProfileLocation(
        name, known, threads, attributes, new LocationValues(visited, columns(visited.length)));
  }

  private List<Column> columns(int cells) {
    List<Column> columns = metrics.stream().map(each -> new Column(each.kind(), cells)).toList();
    int first = 0;
    for (int piece = 0; piece < pathPieces.size(); piece++) {
      int end = first + pathPieces.get(piece).length;
      ByteBuffer words = ByteBuffer.wrap(wordPieces.get(piece)).order(ByteOrder.LITTLE_ENDIAN);
      for (Column column : columns) {
        for (int word = 0; word < column.kind().words(); word++) {
          for (int cell = first; cell < end; cell++) {
            column.setWord(cell, word, words.getLong());
          }
        }
      }
      first = end;
    }
    return columns;
  }
}
