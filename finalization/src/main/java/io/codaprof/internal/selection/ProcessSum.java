package io.codaprof.internal.selection;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.unification.Failure;
import io.codaprof.internal.unification.MetricOrder;
import io.codaprof.internal.unification.SortedRegions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Merges all locations of processes that may differ in their call paths and metrics. */
final class ProcessSum {
  private final CallPaths paths;
  private final List<MetricDef> metrics = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private long threads;

  /** Also those without a call path, whose marks hold for the sum over all ranks. */
  private List<RegionDef> regions = List.of();

  ProcessSum(RegionDef root) {
    paths = new CallPaths(root);
  }

  void add(ProcessProfile process) throws Failure {
    int[] columnOf = new int[process.metrics().size()];
    for (int metric = 0; metric < columnOf.length; metric++) {
      columnOf[metric] = columnFor(process.metrics().get(metric));
    }
    regions = SortedRegions.union(regions, SortedRegions.of(process.paths().regions()));
    int[] ids = new int[process.paths().size()];
    for (ProfileLocation location : process.locations()) {
      int[] cells = location.values().paths();
      for (int i = 0; i < cells.length; i++) {
        cells[i] = pathFor(process.paths(), cells[i], ids);
      }
      columns.replaceAll(
          each -> each.size() < paths.size() ? each.resized(2 * paths.size()) : each);
      for (int metric = 0; metric < columnOf.length; metric++) {
        columns.get(columnOf[metric]).mergeAll(cells, location.values().column(metric));
      }
      threads += location.threads();
    }
  }

  /** A process with one location. It shares nothing with this sum. */
  ProcessProfile profile(Map<String, String> attributes) {
    LocationValues values =
        new LocationValues(
            IntStream.range(0, paths.size()).toArray(),
            columns.stream().map(each -> each.resized(paths.size())).toList());
    String name = "sum: " + threads + (threads == 1 ? " thread" : " threads");
    ProfileLocation all =
        new ProfileLocation(name, ProfileLocation.Kind.SUM, threads, Map.of(), values);
    CallPaths described = paths.copy();
    regions.forEach(described::redefine);
    return new ProcessProfile(metrics, described, List.of(all), attributes);
  }

  private int columnFor(MetricDef metric) throws Failure {
    int known = MetricDef.indexOf(metrics, metric.name());
    if (known >= 0) {
      metrics.set(known, MetricOrder.merge(metrics.get(known), metric));
      return known;
    }
    metrics.add(metric);
    columns.add(new Column(metric.kind(), 0));
    return metrics.size() - 1;
  }

  /** Callers come before their callees, so the parent's id is known. Only the root's is 0. */
  private int pathFor(CallPaths from, int path, int[] ids) {
    if (path != CallPaths.ROOT && ids[path] == 0) {
      int region = paths.define(from.region(path));
      ids[path] = paths.child(ids[from.parent(path)], region, from.parameters(path));
    }
    return ids[path];
  }
}
