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

  // By rank, of the row at hand: the sum, a bound just above all cells, and how many are not 0.
  private final double[] sums;
  private final double[] bounds;
  private final int[] filled;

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
    sums = new double[ids.length];
    bounds = new double[ids.length];
    filled = new int[ids.length];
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
    if (!laterCalls.isEmpty()) {
      paths =
          Stream.concat(
                  paths.stream(),
                  paths.stream().flatMap(each -> Stream.ofNullable(laterCalls.get(each.id()))))
              .toList();
    }
    double[] row = paths.size() == 1 ? own : estimates.work(metric, paths);
    addUpRanks(row);
    keep(acrossRanks(paths));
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
    finder.addUpRanks(row);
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

  /** The only loop that every cell goes through. */
  private void addUpRanks(double[] row) {
    for (int rank = 0; rank < ids.length; rank++) {
      double sum = 0;
      int most = 0;
      int count = ids[rank].length;
      for (int id : ids[rank]) {
        double cell = row[id];
        sum += cell;
        // Doubles have the order of their upper bits, and a maximum of ints needs no branch.
        int upper = (int) (Double.doubleToRawLongBits(cell) >> Integer.SIZE);
        most = upper > most ? upper : most;
        if (cell == 0) {
          count--;
        }
      }
      sums[rank] = sum;
      bounds[rank] = Double.longBitsToDouble((long) most << Integer.SIZE | 0xFFFF_FFFFL);
      filled[rank] = count;
    }
  }

  private @Nullable Imbalance acrossRanks(List<CallPath> paths) {
    LocationGroup culprit = null;
    double worst = 0;
    double sum = 0;
    for (int rank = 0; rank < ids.length; rank++) {
      double value = sums[rank];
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
    double[] visiting = threads.areCountedByCells(paths) ? null : threads.visiting(paths, row);
    double toBeat = toBeat(worst);
    for (int rank = 0; rank < ids.length; rank++) {
      double peers = visiting == null ? filled[rank] : sum(ids[rank], visiting);
      double mean = sums[rank] / peers;
      if ((visiting == null && bounds[rank] - mean <= toBeat) || onRecord.get(ids[rank][0])) {
        continue;
      }
      for (int id : ids[rank]) {
        double here = visiting != null ? visiting[id] : row[id] == 0 ? 0 : 1;
        double value = here == 1 ? row[id] : row[id] / here;
        if (here > 0 && value - mean > toBeat) {
          Location at = file.locations().get(id);
          offer(
              worst,
              new Imbalance(
                  Across.THREADS, paths, at.group(), Optional.of(at), value, mean, (long) peers));
          toBeat = toBeat(worst);
        }
      }
    }
  }

  private static double toBeat(List<Imbalance> worst) {
    return worst.size() < MOST_THREADS ? 0 : worst.get(MOST_THREADS - 1).excess();
  }

  private static double sum(int[] cells, double[] row) {
    double sum = 0;
    for (int id : cells) {
      sum += row[id];
    }
    return sum;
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
