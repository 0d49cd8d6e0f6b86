package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.testing.CubeCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The file that is meant, worked out by names alone and compared with what cubecheck reads. */
final class NaiveMerge {
  private record Key(String metric, String path, int rank, String location) {}

  private final Map<Key, List<Double>> known = new HashMap<>();
  private final Set<MetricDef> metrics = new HashSet<>();
  private final Set<String> paths = new HashSet<>();

  private NaiveMerge() {}

  static void assertMatches(Path file, List<RankProfile> processes) {
    NaiveMerge merge = new NaiveMerge();
    processes.forEach(merge::add);
    Map<Key, List<Double>> stored = new HashMap<>();
    for (CubeCheck.Cell cell : CubeCheck.dump(file)) {
      Key key = new Key(cell.metric(), cell.path(), cell.rank(), cell.location());
      List<Double> numbers =
          Arrays.stream(cell.text().split("[(), ]+", -1))
              .filter(word -> !word.isEmpty())
              .map(Double::valueOf)
              .toList();
      assertThat(stored.put(key, numbers)).isNull();
    }
    assertThat(stored).isEqualTo(merge.cells(processes));
  }

  private void add(RankProfile process) {
    CallPaths tree = process.profile().paths();
    List<MetricDef> own = process.profile().metrics();
    metrics.addAll(own);
    for (int path = 0; path < tree.size(); path++) {
      paths.add(name(tree, path));
    }
    for (ProfileLocation location : process.profile().locations()) {
      LocationValues values = location.values();
      for (int metric = 0; metric < own.size(); metric++) {
        String name = own.get(metric).name();
        for (int cell = 0; cell < values.size(); cell++) {
          // Time counts for every caller too.
          for (int path = values.path(cell); path >= 0; ) {
            known.merge(
                new Key(name, name(tree, path), process.rank(), location.name()),
                numbers(values.column(metric), cell),
                (a, b) -> List.of(a.get(0) + b.get(0)));
            path = name.equals("time") ? tree.parent(path) : -1;
          }
        }
      }
    }
  }

  private Map<Key, List<Double>> cells(List<RankProfile> processes) {
    Map<Key, List<Double>> cells = new HashMap<>();
    for (MetricDef metric : metrics) {
      List<Double> neutral = numbers(new Column(metric.kind(), 1), 0);
      for (String path : paths) {
        Map<Key, List<Double>> row = new HashMap<>();
        for (RankProfile process : processes) {
          for (ProfileLocation location : process.profile().locations()) {
            Key key = new Key(metric.name(), path, process.rank(), location.name());
            row.put(key, known.getOrDefault(key, neutral));
          }
        }
        if (!metric.kind().isSum() || !row.values().stream().allMatch(neutral::equals)) {
          cells.putAll(row);
        }
      }
    }
    return cells;
  }

  private static List<Double> numbers(Column column, int cell) {
    if (column.kind() != MetricDef.Kind.TUPLE) {
      return List.of(column.getDouble(cell));
    }
    List<Double> numbers = new ArrayList<>(List.of((double) column.word(cell, 0)));
    for (int word = 1; word < column.kind().words(); word++) {
      numbers.add(Double.longBitsToDouble(column.word(cell, word)));
    }
    return numbers;
  }

  private static String name(CallPaths tree, int path) {
    return (path == 0 ? "" : name(tree, tree.parent(path)) + " > ") + tree.region(path).name();
  }
}
