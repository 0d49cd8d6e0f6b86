package io.codaprof.internal.finalization;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Made-up processes. All values are small integers, so sums are exact in any order. */
public final class Profiles {
  static final MetricDef STATS = new MetricDef("time_stats", "S", "sec", "", MetricDef.Kind.TUPLE);

  private Profiles() {}

  static RegionDef region(String name) {
    return RegionDef.of(RegionDef.PARADIGM_USER, name, RegionDef.ROLE_FUNCTION);
  }

  /** A lopsided tree, with its own order of regions, choice of metrics and number of threads. */
  public static ProcessProfile random(long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    CallPaths paths = new CallPaths();
    for (int i = random.nextInt(14); i > 0; i--) {
      paths.child(random.nextInt(paths.size()), region("r" + random.nextInt(4)));
    }
    List<MetricDef> metrics = new ArrayList<>(List.of(MetricDef.VISITS, MetricDef.TIME));
    for (MetricDef each :
        List.of(MetricDef.MIN_TIME, MetricDef.MAX_TIME, MetricDef.BYTES_SENT, STATS)) {
      if (random.nextBoolean()) {
        metrics.add(each);
      }
    }
    Collections.shuffle(metrics, random);
    List<ProfileLocation> locations = new ArrayList<>();
    for (int thread = random.nextInt(3); thread >= 0; thread--) {
      TreeSet<Integer> visited = new TreeSet<>(List.of(0));
      for (int path = 1; path < paths.size(); path++) {
        if (visited.contains(paths.parent(path)) && random.nextInt(5) > 0) {
          visited.add(path);
        }
      }
      int[] ids = visited.stream().mapToInt(id -> id).toArray();
      locations.add(location("t" + thread + "-" + seed, ids, metrics, random));
    }
    return new ProcessProfile(metrics, paths, locations, Map.of("seed", "s" + seed));
  }

  /** Every thread has visited these children of the root. */
  static ProcessProfile flat(int threads, List<String> regions) {
    CallPaths paths = new CallPaths();
    regions.forEach(name -> paths.child(CallPaths.ROOT, region(name)));
    int[] all = IntStream.range(0, paths.size()).toArray();
    Random random = new Random(threads);
    List<ProfileLocation> locations =
        IntStream.range(0, threads)
            .mapToObj(thread -> location("t" + thread, all, MetricDef.RECORDED, random))
            .toList();
    return new ProcessProfile(MetricDef.RECORDED, paths, locations, Map.of());
  }

  public static ProcessProfile wide(int threads, int regions) {
    return flat(threads, IntStream.range(0, regions).mapToObj(i -> "r" + i).toList());
  }

  private static ProfileLocation location(
      String name, int[] paths, List<MetricDef> metrics, Random random) {
    List<Column> columns = new ArrayList<>();
    for (MetricDef metric : metrics) {
      Column column = new Column(metric.kind(), paths.length);
      for (int cell = 0; cell < paths.length; cell++) {
        int value = random.nextInt(3) == 0 ? 0 : 1 + random.nextInt(999);
        switch (metric.kind()) {
          case LONG_SUM -> column.setLong(cell, value);
          case TUPLE -> column.addSample(cell, value);
          default -> column.setDouble(cell, value);
        }
      }
      columns.add(column);
    }
    return new ProfileLocation(
        name, ProfileLocation.Kind.THREAD, 1, Map.of(), new LocationValues(paths, columns));
  }
}
