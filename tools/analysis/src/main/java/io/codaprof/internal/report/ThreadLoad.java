package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.reader.RowAccess;
import io.codaprof.internal.snapshot.RankList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A thread, or what a strategy kept of threads: a location, or the record of one that stood out.
 *
 * @param rank empty for a sum of ranks
 * @param split the location's values by activity, of which a record has none
 * @param path where a location has most work, or where the recorded thread stood out
 * @param inPath the own work there
 * @param peersInPath for a record, the mean of its peers there
 */
public record ThreadLoad(
    String name,
    String kind,
    OptionalInt rank,
    Location location,
    long threads,
    Map<Activity, Double> split,
    Optional<CallPath> path,
    double inPath,
    double peersInPath) {
  /** Bounds the list of ranks that a file can make Coda expand. */
  private static final int MOST_RANKS = 1 << 22;

  /** The locations, by the work of their mean thread, and then the records. */
  public static List<ThreadLoad> of(
      CubeFile file, Metric metric, Scope scope, Optional<Integer> rank, Progress progress)
      throws IOException {
    List<LocationGroup> groups = new Threads(file).ranks();
    List<Standouts.Entry> records =
        ReportMetrics.isTime(metric) ? new Standouts(scope, file).in(scope.paths()) : List.of();
    if (rank.isPresent()) {
      records = records.stream().filter(each -> each.it().rank() == rank.get()).toList();
      groups = List.of(holderOf(rank.get(), groups, records, file));
    }
    Sums sums = new Sums(file, scope, metric);
    RowAccess.sweep(file, metric, progress, sums::add);
    List<ThreadLoad> loads = new ArrayList<>();
    groups.forEach(group -> group.locations().forEach(each -> loads.add(sums.of(each))));
    loads.sort(Comparator.comparingDouble(each -> -each.work() / Math.max(1, each.threads)));
    records.stream()
        .filter(each -> each.location().isEmpty())
        .sorted(Comparator.comparing(Standouts.Entry::it))
        .forEach(each -> loads.add(recorded(each)));
    return loads;
  }

  public double value(Activity activity) {
    return split.getOrDefault(activity, Double.NaN);
  }

  public double total() {
    return Stream.of(Activity.values()).mapToDouble(this::value).sum();
  }

  private double work() {
    return value(Activity.COMPUTATION) + value(Activity.IO);
  }

  private static ThreadLoad recorded(Standouts.Entry entry) {
    return new ThreadLoad(
        entry.it().thread(),
        "standout",
        OptionalInt.of(entry.it().rank()),
        entry.holder().locations().get(0),
        1,
        Map.of(),
        Optional.of(entry.path()),
        entry.it().seconds(),
        entry.it().meanSeconds());
  }

  private static LocationGroup holderOf(
      int rank, List<LocationGroup> groups, List<Standouts.Entry> records, CubeFile file)
      throws CubeFileException {
    if (!records.isEmpty()) {
      return records.get(0).holder();
    }
    for (LocationGroup group : groups) {
      String summed = group.attributes().getOrDefault(Attributes.RANKS, "");
      if (group.rank() == rank
          || (Processes.isSum(group)
              && Arrays.stream(RankList.decode(summed, MOST_RANKS))
                  .anyMatch(each -> each == rank))) {
        return group;
      }
    }
    int[] kept =
        groups.stream()
            .filter(group -> !Processes.isSum(group))
            .mapToInt(LocationGroup::rank)
            .sorted()
            .toArray();
    throw new CubeFileException(
        "%s has no threads of rank %d. It has those of %s."
            .formatted(file.path(), rank, RankList.phrase(kept)));
  }

  /** Adds up rows for each location. */
  private static final class Sums {
    private final Scope scope;
    private final Metric metric;
    private final Estimates estimates;
    private final Map<Activity, double[]> byActivity = new EnumMap<>(Activity.class);
    private final double[] mostWork;
    private final CallPath[] costliest;

    Sums(CubeFile file, Scope scope, Metric metric) {
      this.scope = scope;
      this.metric = metric;
      estimates = new Estimates(file, scope);
      mostWork = new double[file.locations().size()];
      costliest = new CallPath[mostWork.length];
    }

    void add(CallPath path, double[] row) throws IOException {
      if (!scope.contains(path) || !SpecialRegions.counts(metric, path)) {
        return;
      }
      Activity activity = Activity.of(path.region());
      boolean time = ReportMetrics.isTime(metric);
      double[] stopped =
          time && activity.isWork()
              ? estimates.stopped(path, activity, row)
              : new double[row.length];
      double[] sums = sumsOf(activity);
      double[] waiting = sumsOf(Activity.WAITING);
      for (int id = 0; id < row.length; id++) {
        double own = row[id] - stopped[id];
        sums[id] += own;
        waiting[id] += stopped[id];
        if ((activity.isWork() || !time) && own > mostWork[id]) {
          mostWork[id] = own;
          costliest[id] = path;
        }
      }
    }

    ThreadLoad of(Location location) {
      int id = location.id();
      LocationGroup group = location.group();
      return new ThreadLoad(
          location.threads() == 1 || ClusterLocation.is(location)
              ? nameOf(location)
              : location.name(),
          location.attributes().getOrDefault(Attributes.KIND, location.type()),
          Processes.isSum(group) ? OptionalInt.empty() : OptionalInt.of(group.rank()),
          location,
          location.threads(),
          Stream.of(Activity.values()).collect(Collectors.toMap(it -> it, it -> sumsOf(it)[id])),
          Optional.ofNullable(costliest[id]),
          mostWork[id],
          Double.NaN);
    }

    private double[] sumsOf(Activity activity) {
      return byActivity.computeIfAbsent(activity, any -> new double[mostWork.length]);
    }

    private static String nameOf(Location location) {
      return ClusterLocation.is(location)
          ? ClusterLocation.someMembers(location)
          : Imbalance.name(location);
    }
  }
}
