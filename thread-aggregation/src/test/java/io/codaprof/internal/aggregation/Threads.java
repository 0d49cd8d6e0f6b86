package io.codaprof.internal.aggregation;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds the threads of one process, shaped as the recorder shapes them. */
final class Threads {
  static final int TIME = MetricDef.RECORDED.indexOf(MetricDef.TIME);
  static final int VISITS = MetricDef.RECORDED.indexOf(MetricDef.VISITS);

  /** One visit of a top-level region. */
  record Call(RegionDef region, double seconds) {}

  final CallPaths paths = new CallPaths();
  final int threadsNode = paths.child(CallPaths.ROOT, RegionDef.THREADS);

  static Call call(String name, double seconds) {
    return new Call(RegionDef.of(RegionDef.PARADIGM_USER, name, RegionDef.ROLE_FUNCTION), seconds);
  }

  ThreadProfile initial(long order, Call... calls) {
    return thread("Thread-7", true, order, 0, 1, calls);
  }

  /** A worker that overlaps every other one made here. */
  ThreadProfile worker(long order, Call... calls) {
    return worker(order, 0, ThreadProfile.STILL_RUNNING, calls);
  }

  ThreadProfile worker(long order, long first, long last, Call... calls) {
    return thread("worker-" + order, false, order, first, last, calls);
  }

  ThreadProfile thread(
      String name, boolean initial, long order, long first, long last, Call... calls) {
    int top = initial ? CallPaths.ROOT : threadsNode;
    Map<Integer, Double> times = new TreeMap<>(Map.of(CallPaths.ROOT, 0.0));
    times.put(top, 0.0);
    for (Call call : calls) {
      times.put(paths.child(top, call.region()), call.seconds());
    }
    int[] visited = times.keySet().stream().mapToInt(Integer::intValue).toArray();
    List<Column> columns =
        MetricDef.RECORDED.stream().map(each -> new Column(each.kind(), visited.length)).toList();
    for (int cell = 0; cell < visited.length; cell++) {
      columns.get(VISITS).setLong(cell, 1);
      columns.get(TIME).setDouble(cell, times.get(visited[cell]));
    }
    int firstRegion = paths.define(calls[0].region());
    return new ThreadProfile(
        name, initial, order, firstRegion, first, last, new LocationValues(visited, columns));
  }

  Accumulator fold(Aggregation strategy, ThreadProfile... threads) {
    Accumulator accumulator = new BuiltInStrategies().create(strategy, MetricDef.RECORDED, paths);
    Arrays.stream(threads).forEach(accumulator::add);
    return accumulator;
  }

  /** The cell of a worker's top-level region. */
  int cellOf(ProfileLocation location, String region) {
    return location.values().cellOf(paths.child(threadsNode, call(region, 0).region()));
  }

  static List<String> names(Accumulator accumulator) {
    return accumulator.locations().stream().map(ProfileLocation::name).toList();
  }

  /** A cell of any kind as numbers. */
  static List<Double> numbers(Column column, int cell) {
    if (column.kind() != MetricDef.Kind.TUPLE) {
      return List.of(column.getDouble(cell));
    }
    List<Double> numbers = new ArrayList<>(List.of((double) column.word(cell, 0)));
    for (int word = 1; word < column.kind().words(); word++) {
      numbers.add(Double.longBitsToDouble(column.word(cell, word)));
    }
    return numbers;
  }
}
