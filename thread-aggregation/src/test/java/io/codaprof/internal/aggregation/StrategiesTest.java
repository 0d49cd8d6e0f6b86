package io.codaprof.internal.aggregation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.Strategies;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StrategiesTest {
  private final Threads threads = new Threads();

  @Test
  void theServiceLoaderFindsThem() {
    assertThat(ServiceLoader.load(Strategies.class).findFirst())
        .containsInstanceOf(BuiltInStrategies.class);
  }

  @Test
  void keyFindsTheSlowestWhereScoreP6DoesNot() {
    Accumulator key = threads.fold(Aggregation.KEY);
    double[] seconds = {0.090, 0.010, 0.050, 0.030, 0.020};
    for (int i = 0; i < seconds.length; i++) {
      key.add(solver(i + 1, seconds[i]));
    }
    key.add(threads.initial(0, Threads.call("solve", 5)));

    assertThat(Threads.names(key))
        .containsExactly(
            "initial: main", "slowest: worker-1", "fastest: worker-2", "other: 3 threads");
    assertThat(key.locations())
        .map(each -> each.kind().keyword() + " " + each.attributes().get(Attributes.THREAD_NAME))
        .containsExactly("initial main", "slowest worker-1", "fastest worker-2", "other null");
    ProfileLocation slowest = key.locations().get(1);
    assertThat(slowest.values().column(Threads.TIME).getDouble(threads.cellOf(slowest, "solve")))
        .isEqualTo(0.090);
  }

  @Test
  void tiesGoToTheThreadThatRecordedFirst() {
    assertThat(
            Threads.names(threads.fold(Aggregation.KEY, solver(3, 1), solver(2, 1), solver(1, 1))))
        .containsExactly("slowest: worker-1", "fastest: worker-2", "other: 1 thread");
  }

  @Test
  void waitingAndMpiAreNotWork() {
    RegionDef receive = RegionDef.of(RegionDef.PARADIGM_MPI, "MPI_Recv", "point2point");
    RegionDef idle = RegionDef.of(RegionDef.PARADIGM_USER, "idle", RegionDef.ROLE_WAIT);
    Accumulator key =
        threads.fold(
            Aggregation.KEY,
            threads.worker(1, new Threads.Call(receive, 100), Threads.call("solve", 2)),
            threads.worker(2, new Threads.Call(idle, 100), Threads.call("solve", 1)),
            solver(3, 3));
    assertThat(Threads.names(key))
        .containsExactly("slowest: worker-3", "fastest: worker-2", "other: 1 thread");
  }

  @Test
  void aSubsetOfCallPathsIsAnotherClusterButTheirOrderIsNot() {
    Threads.Call solve = Threads.call("solve", 1);
    Threads.Call write = Threads.call("write", 1);
    Accumulator clusters =
        threads.fold(
            Aggregation.CALLPATH,
            threads.worker(3, solve, write),
            threads.worker(2, solve),
            threads.worker(1, write, solve));
    assertThat(Threads.names(clusters))
        .containsExactly("cluster 0: 2 threads", "cluster 1: worker-2");
  }

  @Test
  void aClusterNamesItsEarliestMembersVerbatim() {
    Accumulator clusters = threads.fold(Aggregation.CALLPATH);
    for (int i = 19; i >= 0; i--) {
      clusters.add(threads.thread("a, \"b\"\n" + i, false, i, 0, 1, Threads.call("solve", 1)));
    }
    ProfileLocation cluster = clusters.locations().get(0);
    assertThat(cluster.threads()).isEqualTo(20);
    assertThat(cluster.attributes())
        .hasSize(8)
        .containsEntry("Coda::member.0", "a, \"b\"\n0")
        .containsEntry("Coda::member.7", "a, \"b\"\n7");
  }

  @Test
  void tuplesAreInTheUnitOfTheirMetricAndSkipThreadsThatNeverCame() {
    Accumulator set =
        threads.fold(
            Aggregation.SET,
            solver(1, 0.5),
            solver(2, 1.5),
            threads.worker(3, Threads.call("write", 1)));
    int stats = MetricDef.indexOf(set.metrics(), "time_stats");
    ProfileLocation all = set.locations().get(0);
    assertThat(all.name()).isEqualTo("sum: 3 threads");
    assertThat(set.metrics().get(stats).unit()).isEqualTo("sec");
    assertThat(Threads.numbers(all.values().column(stats), threads.cellOf(all, "solve")))
        .containsExactly(2.0, 0.5, 1.5, 2.0, 2.5);
  }

  @ParameterizedTest
  @EnumSource(Aggregation.class)
  void tenThousandThreadsMakeTenThousandVisits(Aggregation strategy) {
    assertThat(
            team(strategy, 10_001).locations().stream()
                .filter(each -> threads.cellOf(each, "solve") >= 0)
                .mapToLong(
                    each ->
                        each.values().column(Threads.VISITS).getLong(threads.cellOf(each, "solve")))
                .sum())
        .isEqualTo(10_000);
  }

  @ParameterizedTest
  @EnumSource(names = {"SUM", "SET", "KEY"})
  void theDataDoesNotGrowBeyondFourThreads(Aggregation strategy) {
    for (int count : new int[] {5, 64, 5000}) {
      assertThat(shape(team(strategy, count))).isEqualTo(shape(team(strategy, 4)));
    }
  }

  @Test
  void metricsThatTheInputHasAreNotAddedTwice() {
    List<MetricDef> metrics = threads.fold(Aggregation.SET).metrics();
    assertThat(new BuiltInStrategies().create(Aggregation.SET, metrics, threads.paths).metrics())
        .isEqualTo(metrics);
  }

  @Test
  void unsuitableMetricsAreRefusedByName() {
    Strategies strategies = new BuiltInStrategies();
    List<MetricDef> clash =
        List.of(new MetricDef("num_threads", "", "", "", MetricDef.Kind.DOUBLE_MAX));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> strategies.create(Aggregation.SUM, clash, threads.paths))
        .withMessageContaining("'num_threads'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> strategies.create(Aggregation.KEY, List.of(), threads.paths))
        .withMessageContaining("'time'");
  }

  private ThreadProfile solver(int order, double seconds) {
    return threads.worker(order, Threads.call("solve", seconds));
  }

  private Accumulator team(Aggregation strategy, int count) {
    Accumulator accumulator = threads.fold(strategy);
    for (int i = 1; i < count; i++) {
      accumulator.add(solver(i, i % 7));
    }
    accumulator.add(threads.initial(0, Threads.call("setup", 1)));
    return accumulator;
  }

  /** The number of cells in each column of each location. */
  private static List<Integer> shape(Accumulator accumulator) {
    return accumulator.locations().stream()
        .flatMap(each -> each.values().columns().stream())
        .map(Column::size)
        .toList();
  }
}
