package io.codaprof.internal.waiting;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.profile.WaitStates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Divides the measured time of each MPI call path as its instants are divided. */
final class WaitColumns {
  private static final int METRICS = WaitStates.METRICS.size();
  private static final int TRANSFER = columnOf(WaitStates.TRANSFER);
  private static final int DELAY = columnOf(WaitStates.DELAY);

  // Beside the metrics, a call path counts its instants in MPI, and those that cannot be told.
  private static final int IN_CALL = METRICS;
  private static final int UNCLEAR = METRICS + 1;

  private final Map<Integer, double[]> instantsByPath = new HashMap<>();
  private final double interval;

  WaitColumns(InstantLog log, RankWaits waits, int[] paths) {
    interval = Schedule.cellNanos(log.level) / 1e9;
    for (int i = 0; i < paths.length; i++) {
      double[] sums = instantsByPath.get(paths[i]);
      if (sums == null) {
        sums = new double[UNCLEAR + 1];
        instantsByPath.put(paths[i], sums);
      }
      Doing doing = log.instants[i].doing;
      sums[DELAY] += waits.delay[i];
      sums[IN_CALL] += doing == Doing.WORK || doing == Doing.STARTING ? 0 : 1;
      if (Double.isNaN(waits.waiting[i])) {
        sums[UNCLEAR]++;
      } else if (waits.waiting[i] > 0) {
        sums[columnOf(waitingIn(doing))] += waits.waiting[i];
      }
    }
  }

  private static MetricDef waitingIn(Doing doing) {
    if (doing.isMessage()) {
      return doing == Doing.SEND ? WaitStates.LATE_RECEIVER : WaitStates.LATE_SENDER;
    }
    return doing == Doing.BARRIER ? WaitStates.AT_BARRIER : WaitStates.IN_COLLECTIVE;
  }

  private static int columnOf(MetricDef metric) {
    return MetricDef.indexOf(WaitStates.METRICS, metric.name());
  }

  ProcessProfile addTo(ProcessProfile profile, Map<String, String> attributes) {
    int time = MetricDef.indexOf(profile.metrics(), MetricDef.TIME.name());
    int initial = holderOfInitialThread(profile, time);
    List<ProfileLocation> locations = new ArrayList<>();
    for (ProfileLocation each : profile.locations()) {
      LocationValues values = each.values();
      List<Column> added = new ArrayList<>();
      for (MetricDef metric : WaitStates.METRICS) {
        added.add(new Column(metric.kind(), values.size()));
      }
      if (locations.size() == initial) {
        fill(added, values, values.column(time), profile.paths());
      }
      added.addAll(0, values.columns());
      locations.add(
          new ProfileLocation(
              each.name(),
              each.kind(),
              each.threads(),
              each.attributes(),
              new LocationValues(values.paths(), added)));
    }
    List<MetricDef> metrics = new ArrayList<>(profile.metrics());
    metrics.addAll(WaitStates.METRICS);
    return new ProcessProfile(metrics, profile.paths(), locations, attributes);
  }

  /** Under any strategy, only the initial thread has time in the root itself. */
  private static int holderOfInitialThread(ProcessProfile profile, int time) {
    int holder = 0;
    double most = 0;
    for (int i = 0; i < profile.locations().size(); i++) {
      ProfileLocation each = profile.locations().get(i);
      if (each.kind() == ProfileLocation.Kind.INITIAL) {
        return i;
      }
      double own = each.values().size() == 0 ? 0 : each.values().column(time).getDouble(0);
      if (own > most) {
        most = own;
        holder = i;
      }
    }
    return holder;
  }

  private void fill(List<Column> added, LocationValues values, Column time, CallPaths paths) {
    List<RegionDef> regions = paths.regions();
    boolean[] communicates = new boolean[regions.size()];
    for (int region = 0; region < communicates.length; region++) {
      RegionDef def = regions.get(region);
      communicates[region] =
          TimeClass.of(def) == TimeClass.MPI && !Inferred.is(def) && !def.name().equals("MPI_Init");
    }
    // What sampling found below a call, such as serialization, had its instants too.
    double[] withInferred = new double[paths.size()];
    for (int cell = values.size() - 1; cell > 0; cell--) {
      int path = values.path(cell);
      withInferred[path] += time.getDouble(cell);
      if (!communicates[paths.regionId(path)]) {
        withInferred[paths.parent(path)] += withInferred[path];
      } else if (!isOfOtherThreads(path, paths)) {
        split(added, cell, instantsByPath.get(path), time.getDouble(cell), withInferred[path]);
      }
    }
    for (Map.Entry<Integer, double[]> path : instantsByPath.entrySet()) {
      int cell = values.cellOf(path.getKey());
      if (cell >= 0) {
        added.get(DELAY).setDouble(cell, path.getValue()[DELAY] * interval);
      }
    }
  }

  private static boolean isOfOtherThreads(int path, CallPaths paths) {
    for (int at = path; at != CallPaths.ROOT; at = paths.parent(at)) {
      if (paths.region(at).key().equals(RegionDef.THREADS.key())
          || paths.region(at).key().equals(RegionDef.ASYNC.key())) {
        return true;
      }
    }
    return false;
  }

  private static void split(
      List<Column> added, int cell, double @Nullable [] instants, double own, double whole) {
    double rest = own;
    if (instants != null && instants[IN_CALL] > 0) {
      double perInstant = whole / instants[IN_CALL];
      for (MetricDef metric : WaitStates.WAITING) {
        double seconds = Math.min(rest, instants[columnOf(metric)] * perInstant);
        added.get(columnOf(metric)).setDouble(cell, seconds);
        rest -= seconds;
      }
      rest = Math.max(0, rest - instants[UNCLEAR] * perInstant);
    }
    added.get(TRANSFER).setDouble(cell, rest);
  }
}
