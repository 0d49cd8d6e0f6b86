package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.Quota;
import io.codaprof.internal.selection.ProcessEntry;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** A job with five kinds of process, 5% noise on each time, and a few planted outliers. */
final class Behaviours {
  static final int REGIONS = 12;
  private static final double[] SHARES = {0.45, 0.25, 0.15, 0.10, 0.05};

  final List<ProcessEntry> members = new ArrayList<>();
  final Set<Integer> planted = new TreeSet<>();
  final int[] kinds;
  final long[][] visits;
  final double[][] secondsPerVisit;

  Behaviours(int ranks, int outliers, long seed) {
    Random random = new Random(seed);
    double[][] usualSeconds = new double[SHARES.length][];
    long[][] usualVisits = new long[SHARES.length][];
    for (int kind = 0; kind < SHARES.length; kind++) {
      usualSeconds[kind] = random.doubles(REGIONS, 0.001, 0.010).toArray();
      usualVisits[kind] = random.longs(REGIONS, 100, 1000).toArray();
    }
    while (planted.size() < outliers) {
      planted.add(1 + random.nextInt(ranks - 1));
    }
    kinds = new int[ranks];
    visits = new long[ranks][];
    secondsPerVisit = new double[ranks][REGIONS];
    for (int rank = 0; rank < ranks; rank++) {
      for (double draw = random.nextDouble(); (draw -= SHARES[kinds[rank]]) > 0; ) {
        kinds[rank]++;
      }
      visits[rank] = usualVisits[kinds[rank]].clone();
      for (int region = 0; region < REGIONS; region++) {
        secondsPerVisit[rank][region] =
            usualSeconds[kinds[rank]][region] * (1 + 0.05 * random.nextGaussian());
      }
      if (planted.contains(rank)) {
        // 4 to 8 s more in one region, of about 35 s in all.
        int region = random.nextInt(REGIONS);
        secondsPerVisit[rank][region] += random.nextDouble(4, 8) / visits[rank][region];
      }
      members.add(new ProcessEntry(rank, profile(visits[rank], secondsPerVisit[rank])));
    }
  }

  /** The default settings, with this quota. */
  static KeptProcesses keeping(String processes) {
    Settings defaults = Settings.defaults();
    return new KeptProcesses(
        Quota.parse(processes).orElseThrow(),
        defaults.get(Setting.PROCESS_CLUSTERS),
        defaults.get(Setting.KEEP_OUTLIERS));
  }

  static ProcessProfile profile(long[] visits, double[] secondsPerVisit) {
    CallPaths paths = new CallPaths();
    Column counts = new Column(MetricDef.VISITS.kind(), visits.length + 1);
    Column time = new Column(MetricDef.TIME.kind(), visits.length + 1);
    for (int region = 0; region < visits.length; region++) {
      int path = paths.child(CallPaths.ROOT, Profiles.region("r" + region));
      counts.setLong(path, visits[region]);
      time.setDouble(path, visits[region] * secondsPerVisit[region]);
    }
    LocationValues values =
        new LocationValues(IntStream.range(0, paths.size()).toArray(), List.of(counts, time));
    return new ProcessProfile(
        List.of(MetricDef.VISITS, MetricDef.TIME),
        paths,
        List.of(new ProfileLocation("main", ProfileLocation.Kind.INITIAL, 1, Map.of(), values)),
        Map.of());
  }
}
