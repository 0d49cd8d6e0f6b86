package io.codaprof.internal.aggregation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.profile.Accumulator;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.ThreadProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeClustersTest {
  private final Threads threads = new Threads();
  private final Random noise = new Random(1);

  @Test
  void aBalancedProcessCollapsesAsUnderCallpath() {
    List<ThreadProfile> all = kinds(64, new double[] {5, 1});
    all.add(threads.initial(0, Threads.call("setup", 1)));
    assertThat(Threads.names(fold(Clustering.DEFAULT, all)))
        .containsExactly("cluster 0: main", "cluster 1: 64 threads")
        .isEqualTo(
            Threads.names(threads.fold(Aggregation.CALLPATH, all.toArray(ThreadProfile[]::new))));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 8, 64})
  void threeKindsGiveThreeClusters(int most) {
    for (double[][] kinds :
        new double[][][] {
          {{1}, {2}, {3}}, {{1}, {2}, {100}}, {{1, 3}, {2, 2}, {3, 1}}, {{4}, {6}, {8}}
        }) {
      for (int count = 3; count < 100; count += 3) {
        List<ProfileLocation> clusters =
            fold(new Clustering(10, most), kinds(count, kinds)).locations();
        assertThat(clusters).hasSize(3);
        for (ProfileLocation cluster : clusters) {
          assertThat(members(cluster).stream().map(order -> order % 3).distinct()).hasSize(1);
        }
      }
    }
  }

  @Test
  void aStragglerStandsAloneEvenIfOthersComeCloseToIt() {
    List<ThreadProfile> all = new ArrayList<>();
    for (int i = 0; i <= 16; i++) {
      all.add(worker(i, 0.92 + 0.01 * i));
    }
    all.add(worker(17, 1.13));
    assertThat(Threads.names(fold(Clustering.DEFAULT, all)))
        .containsExactly("cluster 0: 17 threads", "cluster 1: worker-17");
  }

  @Test
  void negligibleTimesDoNotSplit() {
    List<ThreadProfile> brief = List.of(worker(1, 0), worker(2, 1e-5), worker(3, 9e-4));
    assertThat(fold(Clustering.DEFAULT, brief).locations()).hasSize(1);

    List<ThreadProfile> all = new ArrayList<>(List.of(worker(1, 0.01), worker(2, 0.05)));
    assertThat(fold(Clustering.DEFAULT, all).locations()).hasSize(2);
    all.add(threads.initial(0, Threads.call("setup", 100)));
    assertThat(Threads.names(fold(Clustering.DEFAULT, all)))
        .containsExactly("cluster 0: main", "cluster 1: 2 threads");
  }

  @Test
  void aClusterStatesItsMembersSpreadAndGroup() {
    List<ThreadProfile> all =
        List.of(
            threads.initial(0, Threads.call("setup", 1)),
            worker(1, 0.96),
            worker(2, 5),
            worker(3, 1.04));
    assertThat(fold(Clustering.DEFAULT, all).locations())
        .allMatch(each -> each.kind() == ProfileLocation.Kind.CLUSTER)
        .map(ProfileLocation::attributes)
        .containsExactly(
            Map.of("Coda::member.0", "main", "Coda::spread", "0", "Coda::path_group", "0"),
            Map.of(
                "Coda::member.0", "worker-1",
                "Coda::member.1", "worker-3",
                "Coda::spread", "0.04",
                "Coda::path_group", "1"),
            Map.of("Coda::member.0", "worker-2", "Coda::spread", "0", "Coda::path_group", "1"));
  }

  @Property(seed = "1", tries = 200)
  void theToleranceHoldsUnlessTheMaximumIsReached(
      @ForAll long seed,
      @ForAll @IntRange(max = 60) int percent,
      @ForAll @IntRange(min = 1, max = 64) int most) {
    Random random = new Random(seed);
    double[][] times = new double[1 + random.nextInt(80)][];
    Arrays.setAll(times, i -> random.doubles(3, 1, 3).toArray());
    List<ThreadProfile> all = workers(times);
    Clustering clustering = new Clustering(percent, most);
    List<ProfileLocation> clusters = fold(clustering, all).locations();

    assertThat(clusters).hasSizeLessThanOrEqualTo(most);
    assertThat(clusters.stream().flatMap(each -> members(each).stream()).sorted())
        .isEqualTo(IntStream.range(0, times.length).boxed().toList());
    for (ProfileLocation cluster : clusters) {
      double spread = trueSpread(cluster, members(cluster).stream().map(i -> times[i]).toList());
      assertThat(spread(cluster)).isCloseTo(spread, within(1e-4));
      if (clusters.size() < most) {
        // A thousandth of the longest thread is negligible, which is at most 0.3% of any here.
        assertThat(spread).isLessThanOrEqualTo(Math.max(0.003, clustering.tolerance()));
      }
    }
    Collections.shuffle(all, random);
    assertThat(fold(clustering, all).locations())
        .map(ProfileLocation::attributes)
        .isEqualTo(clusters.stream().map(ProfileLocation::attributes).toList());
  }

  @Test
  void everyMemberIsNamedUntilThreadsAreBundled() {
    List<ThreadProfile> all = kinds(SamePathThreads.MOST_HELD + 1, new double[] {1});
    Accumulator clusters = fold(Clustering.DEFAULT, all.subList(0, SamePathThreads.MOST_HELD));
    assertThat(members(clusters.locations().get(0))).hasSize(SamePathThreads.MOST_HELD);
    Accumulator bundled = clusters.copy();
    bundled.add(all.get(SamePathThreads.MOST_HELD));
    assertThat(members(bundled.locations().get(0)))
        .isEqualTo(IntStream.range(0, SamePathThreads.NAMES_ONCE_BUNDLED).boxed().toList());
    assertThat(members(clusters.locations().get(0))).hasSize(SamePathThreads.MOST_HELD);
  }

  @Test
  void manyShortThreadsKeepTheirKindsInBoundedMemory() {
    double[][] kinds = {{1, 3}, {2, 2}, {3, 1}};
    List<List<double[]>> times = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    Accumulator clusters = fold(Clustering.DEFAULT, List.of());
    long mostCells = 0;
    for (int i = 0; i < 60_000; i++) {
      double[] own = noisy(kinds[i % 3]);
      times.get(i % 3).add(own);
      clusters.add(worker(i, own));
      if (i == 20_000) {
        clusters.add(worker(99_999, 9, 1));
      }
      mostCells = Math.max(mostCells, clusters.cells());
    }
    assertThat(mostCells).isEqualTo(4L * SamePathThreads.MOST_HELD);
    assertThat(Threads.names(clusters))
        .containsExactly(
            "cluster 0: 20000 threads",
            "cluster 1: 20000 threads",
            "cluster 2: 20000 threads",
            "cluster 3: worker-99999");
    for (int kind = 0; kind < 3; kind++) {
      ProfileLocation cluster = clusters.locations().get(kind);
      assertThat(spread(cluster)).isBetween(trueSpread(cluster, times.get(kind)) - 1e-4, 0.04);
      int cell = threads.cellOf(cluster, "step0");
      Column counts = cluster.values().column(MetricDef.RECORDED.size());
      assertThat(counts.getLong(cell)).isEqualTo(20_000);
      assertThat(cluster.values().column(Threads.TIME).getDouble(cell))
          .isCloseTo(times.get(kind).stream().mapToDouble(each -> each[0]).sum(), within(1e-6));
    }
  }

  @Test
  void aFileNeedsTimeAndVisits() {
    for (MetricDef only : List.of(MetricDef.TIME, MetricDef.VISITS)) {
      assertThatExceptionOfType(Reaggregation.UnfitException.class)
          .isThrownBy(
              () -> Reaggregation.of(Aggregation.NONE, Aggregation.CLUSTER, List.of(only), true))
          .withMessageContaining(only.equals(MetricDef.TIME) ? "'visits'" : "'time'");
    }
  }

  /** Workers of the kinds in turn, each time up to 3% off. */
  private List<ThreadProfile> kinds(int count, double[]... kinds) {
    double[][] times = new double[count][];
    Arrays.setAll(times, i -> noisy(kinds[i % kinds.length]));
    return workers(times);
  }

  private double[] noisy(double[] times) {
    return Arrays.stream(times).map(each -> each * noise.nextDouble(0.97, 1.03)).toArray();
  }

  private List<ThreadProfile> workers(double[][] times) {
    return new ArrayList<>(
        IntStream.range(0, times.length).mapToObj(i -> worker(i, times[i])).toList());
  }

  /** One that has ended. */
  private ThreadProfile worker(int order, double... seconds) {
    Threads.Call[] calls = new Threads.Call[seconds.length];
    Arrays.setAll(calls, i -> Threads.call("step" + i, seconds[i]));
    return threads.worker(order, 0, 1, calls);
  }

  private Accumulator fold(Clustering clustering, List<ThreadProfile> all) {
    Accumulator clusters =
        new BuiltInStrategies()
            .create(Aggregation.CLUSTER, MetricDef.RECORDED, threads.paths, clustering);
    all.forEach(clusters::add);
    return clusters;
  }

  private double trueSpread(ProfileLocation cluster, List<double[]> members) {
    double[] mean = new double[members.get(0).length];
    Column sums = cluster.values().column(Threads.TIME);
    Arrays.setAll(mean, i -> sums.getDouble(threads.cellOf(cluster, "step" + i)) / members.size());
    double farthest = 0;
    for (double[] times : members) {
      double distance =
          IntStream.range(0, mean.length).mapToDouble(i -> Math.abs(times[i] - mean[i])).sum();
      farthest = Math.max(farthest, distance);
    }
    return farthest / Arrays.stream(mean).sum();
  }

  private static double spread(ProfileLocation cluster) {
    return Double.parseDouble(Objects.requireNonNull(cluster.attributes().get(Attributes.SPREAD)));
  }

  private static List<Integer> members(ProfileLocation cluster) {
    return IntStream.iterate(0, i -> i + 1)
        .mapToObj(i -> cluster.attributes().getOrDefault(Attributes.MEMBER_PREFIX + i, ""))
        .takeWhile(name -> !name.isEmpty())
        .map(name -> Integer.valueOf(name.substring("worker-".length())))
        .toList();
  }
}
