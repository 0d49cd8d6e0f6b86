package io.codaprof.internal.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The strategies, on threads whose time sampling has divided. */
class InferredPathsTest {
  private static final List<MetricDef> METRICS =
      Stream.concat(MetricDef.RECORDED.stream(), Inferred.METRICS.stream()).toList();

  private final CallPaths paths = new CallPaths();
  private final int threads = paths.child(CallPaths.ROOT, RegionDef.THREADS);
  private final int work = paths.child(threads, RegionDef.of("user", "work", "function"));
  private final int sort = paths.child(work, Inferred.method("sort", ""));
  private final int lock = paths.child(sort, Inferred.Cause.LOCK.region());
  private final int task = paths.child(threads, Inferred.method("task", ""));
  private final List<ThreadProfile> workers = new ArrayList<>();

  private void worker(Map<Integer, Double> seconds) {
    Map<Integer, Double> all = new TreeMap<>(Map.of(CallPaths.ROOT, 0.0, threads, 0.0));
    all.putAll(seconds);
    int[] cells = all.keySet().stream().mapToInt(Integer::intValue).toArray();
    List<Column> columns =
        METRICS.stream().map(each -> new Column(each.kind(), cells.length)).toList();
    for (int i = 0; i < cells.length; i++) {
      columns.get(Threads.VISITS).setLong(i, Inferred.is(paths.region(cells[i])) ? 0 : 1);
      columns.get(Threads.TIME).setDouble(i, all.get(cells[i]));
    }
    int order = workers.size();
    workers.add(
        new ThreadProfile(
            "w" + order,
            false,
            order,
            -1,
            0,
            ThreadProfile.STILL_RUNNING,
            new LocationValues(cells, columns)));
  }

  private Accumulator fold(Aggregation strategy) {
    Accumulator accumulator = new BuiltInStrategies().create(strategy, METRICS, paths);
    workers.forEach(accumulator::add);
    return accumulator;
  }

  @Property(tries = 50, seed = "16")
  void samplesChangeNoGroup(@ForAll long seed) {
    workers.clear();
    Random random = new Random(seed);
    double[] seconds =
        random.doubles(12).map(each -> each < 0.3 ? 0.015625 : each < 0.6 ? 0.03125 : 2).toArray();
    Arrays.stream(seconds).forEach(own -> worker(Map.of(work, own)));
    List<Aggregation> strategies = List.of(Aggregation.CALLPATH, Aggregation.CLUSTER);
    var plain = strategies.stream().map(each -> Threads.names(fold(each))).toList();
    workers.clear();
    for (double own : seconds) {
      double part = own * random.nextInt(4) / 8;
      worker(
          part == 0
              ? Map.of(work, own)
              : Map.of(work, own - 2 * part, sort, part, lock, part, task, 0.01));
    }
    assertThat(strategies.stream().map(each -> Threads.names(fold(each))))
        .containsExactlyElementsOf(plain);
  }

  @Test
  void threadsThatNoRegionMeasuredAreClusteredByTheirWork() {
    List.of(0.07, 0.09, 0.11, 3.0, 3.02).forEach(seconds -> worker(Map.of(task, seconds)));
    assertThat(Threads.names(fold(Aggregation.CLUSTER)))
        .containsExactly("cluster 0: 3 threads", "cluster 1: 2 threads");
  }

  @Test
  void keyRanksInferredWorkButNeitherWaitingNorAStraySample() {
    worker(Map.of(work, 0.5, sort, 0.5, lock, 9.0));
    worker(Map.of(task, 3.0));
    worker(Map.of(task, 0.01));
    worker(Map.of(work, 2.0));
    assertThat(Threads.names(fold(Aggregation.KEY)))
        .containsExactly("slowest: w1", "fastest: w0", "other: 2 threads");
  }

  @Test
  void setCountsTheThreadsThatWereSeenAndDescribesNoEstimate() {
    worker(Map.of(task, 3.0));
    worker(Map.of(task, 1.0));
    worker(Map.of(work, 2.0));
    Accumulator set = fold(Aggregation.SET);
    LocationValues values = set.locations().get(0).values();
    Function<String, List<Double>> cell =
        name ->
            Threads.numbers(
                values.column(MetricDef.indexOf(set.metrics(), name)), values.cellOf(task));
    assertThat(cell.apply("num_threads")).containsExactly(2.0);
    assertThat(cell.apply("time_stats")).containsExactly(2.0, 1.0, 3.0, 4.0, 10.0);
    assertThat(set.metrics())
        .map(MetricDef::name)
        .filteredOn(name -> name.endsWith("_stats"))
        .containsExactly("visits_stats", "time_stats", "bytes_sent_stats", "bytes_received_stats");
  }
}
