package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.Standout;
import io.codaprof.internal.report.Imbalance.Across;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps each call path's worst rank and worst thread, and further threads that stand out. */
final class ImbalanceFinder {
  /** Anything closer to the mean is rounding. */
  private static final double LEAST_RATIO = 1 + 1e-9;

  /** A thread is listed after the worst one from this ratio to the mean. */
  private static final double FURTHER_RATIO = 1.2;

  private static final int MOST_THREADS = 8;

  private final Optional<Standouts> standouts;
  private final CubeFile file;
  private final Metric metric;
  private final Threads threads;
  private final EntityVariants variants;
  private final Optional<Metric> stats;
  private final Estimates estimates;

  /** By the id of a throttled method's call path, the inferred one that holds its later calls. */
  private final Map<Integer, CallPath> laterCalls = new HashMap<>();

  private final BitSet areLaterCalls = new BitSet();

  /** The location ids of each rank, since the loops below run once for every cell. */
  private final int[][] ids;

  /** Which ranks can be blamed. A sum of ranks counts only towards the mean. */
  private final boolean[] single;

  private final List<Imbalance> found = new ArrayList<>();

  ImbalanceFinder(CubeFile file, Metric metric, Threads threads, Scope scope, Estimates estimates) {
    this.estimates = estimates;
    this.metric = metric;
    standouts =
        ReportMetrics.isTime(metric) ? Optional.of(new Standouts(scope, file)) : Optional.empty();
    variants = new EntityVariants(scope);
    this.file = file;
    this.threads = threads;
    stats = ReportMetrics.tuples(file, metric);
    // Tuples cannot be added up.
    if (stats.isEmpty() && Estimates.areIn(file)) {
      scope.paths().stream()
          .filter(path -> RegionMarks.isThrottled(path.region()))
          .forEach(path -> findLaterCalls(path, scope));
    }
    ids =
        threads.ranks().stream()
            .map(rank -> rank.locations().stream().mapToInt(Location::id).toArray())
            .toArray(int[][]::new);
    single = new boolean[ids.length];
    for (int rank = 0; rank < ids.length; rank++) {
      single[rank] = !Processes.isSum(threads.ranks().get(rank));
    }
  }

  void add(CallPath path, double[] own) throws IOException {
    List<CallPath> paths = variants.of(path);
    if (paths.get(0).id() != path.id() || areLaterCalls.get(path.id())) {
      return;
    }
    paths =
        Stream.concat(
                paths.stream(),
                paths.stream().flatMap(each -> Stream.ofNullable(laterCalls.get(each.id()))))
            .toList();
    double[] row = paths.size() == 1 ? own : estimates.work(metric, paths);
    keep(acrossRanks(paths, row));
    // Threads with any job pass through an artificial root.
    boolean isJob = !path.region().role().equals(RegionDef.ROLE_ARTIFICIAL);
    if (isJob && threads.total() > threads.rankCount()) {
      acrossThreads(paths, row);
    }
  }

  private void acrossThreads(List<CallPath> paths, double[] row) throws IOException {
    List<Imbalance> worst = new ArrayList<>();
    BitSet onRecord = new BitSet();
    for (Standouts.Entry each : standouts.map(all -> all.in(paths)).orElse(List.of())) {
      Standout it = each.it();
      // Cells are exact, and the record has only a few threads.
      if (stats.isPresent()
          || each.holder().locations().stream().anyMatch(at -> at.threads() > 1)) {
        onRecord.set(each.holder().locations().get(0).id());
        offer(
            worst,
            new Imbalance(
                Across.THREADS,
                paths,
                each.holder(),
                each.location(),
                it.seconds(),
                it.meanSeconds(),
                it.peers(),
                Optional.of(it)));
      }
    }
    if (stats.isEmpty()) {
      inCells(paths, row, onRecord, worst);
    } else if (paths.size() == 1) {
      // The tuples of several call paths do not tell any thread's sum.
      inTuples(paths, file.tuples(stats.get(), paths.get(0)), onRecord, worst);
    }
    for (int i = 0; i < worst.size(); i++) {
      if (i == 0 || worst.get(i).ratio() >= FURTHER_RATIO) {
        keep(worst.get(i));
      }
    }
  }

  /** Keeps the list short, and the largest excess first. */
  private static void offer(List<Imbalance> worst, Imbalance next) {
    int at = worst.size();
    while (at > 0 && next.excess() > worst.get(at - 1).excess()) {
      at--;
    }
    worst.add(at, next);
    if (worst.size() > MOST_THREADS) {
      worst.remove(MOST_THREADS);
    }
  }

  private void findLaterCalls(CallPath throttled, Scope scope) {
    String name = FlatKeys.plainName(throttled.region());
    for (CallPath sibling : throttled.parent().map(CallPath::children).orElse(List.of())) {
      if (InferredRegions.is(sibling.region())
          && sibling.region().name().equals(name)
          && scope.contains(sibling)
          && !areLaterCalls.get(sibling.id())) {
        laterCalls.put(throttled.id(), sibling);
        areLaterCalls.set(sibling.id());
      }
    }
  }

  /** The threads that are farthest above their peers in this sum of rows. */
  static List<Imbalance> acrossThreads(Survey survey, List<CallPath> paths, double[] row)
      throws IOException {
    ImbalanceFinder finder =
        new ImbalanceFinder(
            survey.file(), survey.metric(), survey.threads(), survey.scope(), survey.estimates());
    List<Imbalance> worst = new ArrayList<>();
    finder.inCells(paths, row, new BitSet(), worst);
    return worst;
  }

  /** The imbalances found, the largest excess first. */
  List<Imbalance> result() {
    return found.stream()
        .sorted(
            Comparator.comparingDouble(Imbalance::excess)
                .reversed()
                .thenComparingInt(each -> each.path().id()))
        .toList();
  }

  private void keep(@Nullable Imbalance each) {
    if (each != null && each.mean() > 0 && each.ratio() > LEAST_RATIO) {
      found.add(each);
    }
  }

  private @Nullable Imbalance acrossRanks(List<CallPath> paths, double[] row) {
    LocationGroup culprit = null;
    double worst = 0;
    double sum = 0;
    for (int rank = 0; rank < ids.length; rank++) {
      double value = 0;
      for (int id : ids[rank]) {
        value += row[id];
      }
      sum += value;
      if (value > worst && single[rank]) {
        worst = value;
        culprit = threads.ranks().get(rank);
      }
    }
    long ranks = threads.rankCount();
    return culprit == null
        ? null
        : new Imbalance(Across.RANKS, paths, culprit, Optional.empty(), worst, sum / ranks, ranks);
  }

  private void inCells(List<CallPath> paths, double[] row, BitSet onRecord, List<Imbalance> worst)
      throws IOException {
    double[] visiting = threads.visiting(paths, row);
    for (int[] rank : ids) {
      if (onRecord.get(rank[0])) {
        continue;
      }
      double sum = 0;
      double peers = 0;
      for (int id : rank) {
        sum += row[id];
        peers += visiting[id];
      }
      double mean = sum / peers;
      for (int id : rank) {
        double value = row[id] / visiting[id];
        double toBeat = worst.size() < MOST_THREADS ? 0 : worst.get(MOST_THREADS - 1).excess();
        if (visiting[id] > 0 && value - mean > toBeat) {
          Location at = file.locations().get(id);
          offer(
              worst,
              new Imbalance(
                  Across.THREADS, paths, at.group(), Optional.of(at), value, mean, (long) peers));
        }
      }
    }
  }

  private void inTuples(
      List<CallPath> paths, List<Tuple> row, BitSet onRecord, List<Imbalance> worst) {
    for (int index = 0; index < ids.length; index++) {
      LocationGroup rank = threads.ranks().get(index);
      Tuple all = Imbalance.merge(rank, row);
      if (single[index] && all.count() > 1 && !onRecord.get(ids[index][0])) {
        offer(
            worst,
            new Imbalance(
                Across.THREADS,
                paths,
                rank,
                Optional.empty(),
                all.maximum(),
                all.mean(),
                all.count()));
      }
    }
  }
}
