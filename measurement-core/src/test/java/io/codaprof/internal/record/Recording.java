package io.codaprof.internal.record;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.Strategies;
import io.codaprof.internal.profile.ThreadProfile;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A measurement that keeps every thread, with regions and call paths by name. */
public final class Recording {
  static final Strategies KEEP_ALL =
      (aggregation, metrics, paths, clustering) -> new KeepAll(metrics, new ArrayList<>());

  public final Measurement measurement;

  public record Cell(long visits, double exclusive, double inclusive, double min, double max) {}

  public Recording(String arguments) {
    try {
      measurement = new Measurement(Settings.of(arguments, Map.of(), Map.of()), KEEP_ALL);
    } catch (SettingsException e) {
      throw new AssertionError(e);
    }
  }

  public int region(String name) {
    return measurement.regions().define(RegionDef.of("user", name, "function"));
  }

  public Recorder recorder() {
    return measurement.recorders().current();
  }

  public Node enter(String name) {
    return recorder().enter(region(name));
  }

  public void exit(String name) {
    recorder().exit(region(name));
  }

  /** The visits of each call path below the root, over all threads. */
  public Map<String, Long> visits() {
    ProcessProfile profile = measurement.freeze();
    Map<String, Long> visits = new TreeMap<>();
    for (ProfileLocation location : profile.locations()) {
      cells(profile, location).forEach((path, cell) -> visits.merge(path, cell.visits, Long::sum));
    }
    visits.remove("");
    return visits;
  }

  /** The regions whose visits the profile calls a lower bound. */
  List<String> withLowerBounds() {
    return measurement.freeze().paths().regions().stream()
        .filter(region -> region.attributes().containsKey(Attributes.VISITS_EXACT))
        .map(RegionDef::name)
        .toList();
  }

  /** A metric's values that are not neutral, by call path, summed over the threads. */
  public Map<String, Double> values(String metric) {
    ProcessProfile profile = measurement.freeze();
    int index = MetricDef.indexOf(profile.metrics(), metric);
    Map<String, Double> sums = new TreeMap<>();
    for (ProfileLocation location : profile.locations()) {
      LocationValues values = location.values();
      for (int cell = 0; cell < values.size(); cell++) {
        if (!values.column(index).isNeutral(cell)) {
          String path = name(profile.paths(), values.path(cell));
          sums.merge(path, values.column(index).getDouble(cell), Double::sum);
        }
      }
    }
    return sums;
  }

  public Map<String, Cell> cells(String thread) {
    ProcessProfile profile = measurement.freeze();
    return cells(
        profile,
        profile.locations().stream().filter(l -> l.name().equals(thread)).findAny().orElseThrow());
  }

  public static Map<String, Cell> cells(ProcessProfile profile, ProfileLocation location) {
    LocationValues values = location.values();
    Map<String, Cell> cells = new TreeMap<>();
    double[] inclusive = new double[profile.paths().size()];
    for (int cell = values.size() - 1; cell >= 0; cell--) {
      int path = values.path(cell);
      double own = values.column(1).getDouble(cell);
      inclusive[path] += own;
      if (path != CallPaths.ROOT) {
        inclusive[profile.paths().parent(path)] += inclusive[path];
      }
      cells.put(
          name(profile.paths(), path),
          new Cell(
              values.column(0).getLong(cell),
              own,
              inclusive[path],
              values.column(2).getDouble(cell),
              values.column(3).getDouble(cell)));
    }
    return cells;
  }

  private static String name(CallPaths paths, int path) {
    if (path == CallPaths.ROOT) {
      return "";
    }
    String parent = name(paths, paths.parent(path));
    StringBuilder name = new StringBuilder(parent.isEmpty() ? "" : parent + "/");
    name.append(paths.region(path).name());
    paths
        .parameters(path)
        .forEach(each -> name.append("[" + each.key() + "=" + each.value() + "]"));
    return name.toString();
  }

  private record KeepAll(List<MetricDef> metrics, List<ProfileLocation> kept)
      implements Accumulator {
    @Override
    public void add(ThreadProfile thread) {
      String name = thread.initial() ? "main" : thread.name();
      kept.add(
          new ProfileLocation(name, ProfileLocation.Kind.THREAD, 1, Map.of(), thread.values()));
    }

    @Override
    public Accumulator copy() {
      return new KeepAll(metrics, new ArrayList<>(kept));
    }

    @Override
    public long cells() {
      return kept.stream().mapToLong(location -> location.values().size()).sum();
    }

    @Override
    public List<ProfileLocation> locations() {
      return kept;
    }
  }
}
