package io.codaprof.internal.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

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
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Random processes against naive computations. Values are small quarters, so sums are exact. */
class StrategyPropertiesTest {
  private static final List<MetricDef> METRICS =
      List.of(
          new MetricDef("sizes", "Sizes", "bytes", "", MetricDef.Kind.TUPLE),
          MetricDef.MAX_TIME,
          MetricDef.TIME,
          MetricDef.MIN_TIME,
          MetricDef.VISITS);
  private static final int TIME = METRICS.indexOf(MetricDef.TIME);
  private static final List<RegionDef> REGIONS =
      List.of(
          RegionDef.of(RegionDef.PARADIGM_USER, "solve", RegionDef.ROLE_FUNCTION),
          RegionDef.of(RegionDef.PARADIGM_IO, "write", RegionDef.ROLE_IO),
          RegionDef.of(RegionDef.PARADIGM_USER, "idle", RegionDef.ROLE_WAIT),
          RegionDef.FINALIZE);

  /** The threads are in a random order of arrival. */
  record Run(CallPaths paths, List<ThreadProfile> threads) {
    Accumulator fold(Aggregation strategy, List<ThreadProfile> some) {
      Accumulator accumulator = new BuiltInStrategies().create(strategy, METRICS, paths);
      some.forEach(accumulator::add);
      return accumulator;
    }

    List<ProfileLocation> locations(Aggregation strategy) {
      return fold(strategy, threads).locations();
    }

    List<LocationValues> values() {
      return threads.stream().map(ThreadProfile::values).toList();
    }
  }

  @Provide
  Arbitrary<Run> runs() {
    return Combinators.combine(
            Arbitraries.longs(),
            Arbitraries.integers().between(0, 40),
            Arbitraries.integers().between(1, 12))
        .as((seed, threads, calls) -> run(new Random(seed), threads, calls));
  }

  @Property(seed = "1", tries = 200)
  void everyMetricIsConservedOnEveryCallPath(
      @ForAll("runs") Run run, @ForAll Aggregation strategy) {
    List<ProfileLocation> locations = run.locations(strategy);
    List<LocationValues> result = locations.stream().map(ProfileLocation::values).toList();
    for (int metric = 0; metric < METRICS.size(); metric++) {
      assertThat(totals(result, metric)).isEqualTo(totals(run.values(), metric));
    }
    assertThat(locations.stream().mapToLong(ProfileLocation::threads).sum())
        .isEqualTo(run.threads().size());
    assertThat(result).allSatisfy(values -> assertThat(values.paths()).isSorted());
    if (strategy != Aggregation.NONE) {
      Map<Integer, List<Double>> visitors = new TreeMap<>();
      samples(run, TIME).forEach((path, all) -> visitors.put(path, List.of((double) all.size())));
      assertThat(totals(result, METRICS.size())).isEqualTo(visitors);
    }
  }

  @Property(seed = "2", tries = 100)
  void theOrderOfArrivalDoesNotMatter(
      @ForAll("runs") Run run, @ForAll("aggregating") Aggregation strategy, @ForAll Random random) {
    List<ThreadProfile> shuffled = new ArrayList<>(run.threads());
    Collections.shuffle(shuffled, random);
    assertThat(content(run.fold(strategy, shuffled).locations()))
        .isEqualTo(content(run.locations(strategy)));
  }

  @Provide
  Arbitrary<Aggregation> aggregating() {
    return Arbitraries.of(Aggregation.class).filter(each -> each != Aggregation.NONE);
  }

  @Property(seed = "3", tries = 50)
  void noneKeepsEarlyThreadsApartAndInOrder(@ForAll("runs") Run run) {
    List<ThreadProfile> early = run.threads().stream().filter(each -> each.order() < 256).toList();
    assertThat(Threads.names(run.fold(Aggregation.NONE, early)))
        .isEqualTo(
            early.stream()
                .sorted(Comparator.comparingLong(each -> each.initial() ? -1 : each.order()))
                .map(each -> each.initial() ? "main" : each.name())
                .toList());
  }

  @Property(seed = "4", tries = 150)
  void copiesAndEarlierResultsAreIndependent(
      @ForAll("runs") Run run, @ForAll Aggregation strategy) {
    List<Object> whole = content(run.locations(strategy));
    int half = run.threads().size() / 2;
    List<ThreadProfile> rest = run.threads().subList(half, run.threads().size());
    Accumulator original = run.fold(strategy, run.threads().subList(0, half));
    List<ProfileLocation> earlier = original.locations();
    List<Object> before = content(earlier);

    Accumulator copy = original.copy();
    Accumulator untouched = original.copy();
    rest.forEach(copy::add);
    assertThat(content(original.locations())).isEqualTo(before);
    rest.forEach(original::add);

    assertThat(content(original.locations())).isEqualTo(whole);
    assertThat(content(copy.locations())).isEqualTo(whole);
    assertThat(content(untouched.locations())).isEqualTo(before);
    assertThat(content(earlier)).isEqualTo(before);
  }

  @Property(seed = "5", tries = 60)
  void tuplesDescribeTheThreadsThatVisited(@ForAll("runs") Run run) {
    Accumulator set = run.fold(Aggregation.SET, run.threads());
    assertThat(set.metrics().subList(METRICS.size(), set.metrics().size()))
        .extracting(MetricDef::name)
        .containsExactly("num_threads", "time_stats", "visits_stats");
    List<LocationValues> result = set.locations().stream().map(ProfileLocation::values).toList();
    for (String name : List.of("time", "visits")) {
      Map<Integer, List<Double>> expected = new TreeMap<>();
      samples(run, MetricDef.indexOf(METRICS, name))
          .forEach((path, all) -> expected.put(path, statistics(all)));
      assertThat(totals(result, MetricDef.indexOf(set.metrics(), name + "_stats")))
          .isEqualTo(expected);
    }
  }

  @Property(seed = "6", tries = 100)
  void keyAgreesWithSorting(@ForAll("runs") Run run) {
    List<ThreadProfile> workers = new ArrayList<>(run.threads());
    List<String> expected = new ArrayList<>();
    if (workers.removeIf(ThreadProfile::initial)) {
      expected.add("initial: main");
    }
    for (int sign : new int[] {-1, 1}) {
      workers.sort(
          Comparator.<ThreadProfile>comparingDouble(each -> sign * work(run, each.values()))
              .thenComparingLong(ThreadProfile::order));
      if (!workers.isEmpty()) {
        expected.add((sign < 0 ? "slowest: " : "fastest: ") + workers.remove(0).name());
      }
    }
    if (!workers.isEmpty()) {
      expected.add("other: " + workers.size() + (workers.size() == 1 ? " thread" : " threads"));
    }
    assertThat(Threads.names(run.fold(Aggregation.KEY, run.threads()))).isEqualTo(expected);
  }

  @Property(seed = "7", tries = 60)
  void clustersAreTheDistinctSetsOfCallPaths(@ForAll("runs") Run run) {
    List<String> sets =
        run.threads().stream()
            .sorted(Comparator.comparingLong(each -> each.initial() ? -1 : each.order()))
            .map(each -> Arrays.toString(each.values().paths()))
            .toList();
    assertThat(run.locations(Aggregation.CALLPATH))
        .map(each -> Arrays.toString(each.values().paths()) + each.threads())
        .isEqualTo(
            sets.stream().distinct().map(set -> set + Collections.frequency(sets, set)).toList());
  }

  private static Run run(Random random, int count, int mostCalls) {
    CallPaths paths = new CallPaths();
    List<ThreadProfile> threads = new ArrayList<>();
    int initial = random.nextInt(count + 5); // Sometimes there is none.
    for (int i = 0; i < count; i++) {
      int top = i == initial ? CallPaths.ROOT : paths.child(CallPaths.ROOT, RegionDef.THREADS);
      List<Integer> visited = new ArrayList<>(List.of(top));
      for (int calls = 1 + random.nextInt(mostCalls); calls > 0; calls--) {
        int parent = visited.get(random.nextInt(visited.size()));
        visited.add(paths.child(parent, REGIONS.get(random.nextInt(REGIONS.size()))));
      }
      int firstRegion = paths.regionId(visited.get(1));
      visited.add(CallPaths.ROOT);
      int[] ids = visited.stream().mapToInt(Integer::intValue).distinct().sorted().toArray();
      LocationValues values =
          new LocationValues(
              ids, METRICS.stream().map(each -> column(random, each, ids.length)).toList());
      long first = random.nextInt(100);
      long order = 240L + i; // On both sides of where takeover starts.
      threads.add(
          new ThreadProfile("t" + i, i == initial, order, firstRegion, first, first + 9, values));
    }
    Collections.shuffle(threads, random);
    return new Run(paths, threads);
  }

  private static Column column(Random random, MetricDef metric, int cells) {
    Column column = new Column(metric.kind(), cells);
    for (int cell = 0; cell < cells; cell++) {
      switch (metric.kind()) {
        case LONG_SUM -> column.setLong(cell, 1L + random.nextInt(1000));
        case TUPLE -> column.addSample(cell, 1.0 + random.nextInt(9));
        default -> column.setDouble(cell, (1 + random.nextInt(5)) / 4.0);
      }
    }
    return column;
  }

  private static double work(Run run, LocationValues values) {
    return Arrays.stream(values.paths())
        .filter(path -> !List.of("idle", "MPI_Finalize").contains(run.paths().region(path).name()))
        .mapToDouble(path -> values.column(TIME).getDouble(values.cellOf(path)))
        .sum();
  }

  private static Map<Integer, List<Double>> samples(Run run, int metric) {
    Map<Integer, List<Double>> samples = new TreeMap<>();
    for (LocationValues values : run.values()) {
      for (int cell = 0; cell < values.size(); cell++) {
        samples
            .computeIfAbsent(values.path(cell), path -> new ArrayList<>())
            .add(values.column(metric).getDouble(cell));
      }
    }
    return samples;
  }

  private static List<Double> statistics(List<Double> all) {
    return List.of(
        (double) all.size(),
        Collections.min(all),
        Collections.max(all),
        all.stream().mapToDouble(each -> each).sum(),
        all.stream().mapToDouble(each -> each * each).sum());
  }

  private static Map<Integer, List<Double>> totals(List<LocationValues> all, int metric) {
    Map<Integer, List<Double>> totals = new TreeMap<>();
    for (LocationValues values : all) {
      Column column = values.column(metric);
      assertThat(column.size()).isEqualTo(values.size());
      for (int cell = 0; cell < values.size(); cell++) {
        totals.merge(
            values.path(cell), Threads.numbers(column, cell), (a, b) -> merge(column.kind(), a, b));
      }
    }
    return totals;
  }

  private static List<Double> merge(MetricDef.Kind kind, List<Double> a, List<Double> b) {
    return switch (kind) {
      case LONG_SUM, DOUBLE_SUM -> List.of(a.get(0) + b.get(0));
      case DOUBLE_MIN -> List.of(Math.min(a.get(0), b.get(0)));
      case DOUBLE_MAX -> List.of(Math.max(a.get(0), b.get(0)));
      case TUPLE ->
          List.of(
              a.get(0) + b.get(0),
              Math.min(a.get(1), b.get(1)),
              Math.max(a.get(2), b.get(2)),
              a.get(3) + b.get(3),
              a.get(4) + b.get(4));
    };
  }

  /** Everything about the locations, in a form that can be compared. */
  private static List<Object> content(List<ProfileLocation> locations) {
    List<Object> content = new ArrayList<>();
    for (ProfileLocation each : locations) {
      content.add(List.of(each.name(), each.kind(), each.threads(), each.attributes()));
      for (int metric = 0; metric < each.values().columns().size(); metric++) {
        content.add(totals(List.of(each.values()), metric));
      }
    }
    return content;
  }
}
