package io.codaprof.internal.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.systemtree.Level;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The benchmark's diagnosis, on made-up profiles of an initial thread and six workers. */
class StrategyLossesTest {
  private static final int WORKERS = 6;
  private static final List<MetricDef> METRICS = List.of(MetricDef.VISITS, MetricDef.TIME);
  private static final Set<String> WAITS = Set.of("barrier", "take", "acquire");

  private record Row(long visits, List<Double> seconds) {}

  @TempDir Path directory;
  private final CallPaths tree = new CallPaths();
  private final SortedMap<Integer, Row> rows = new TreeMap<>();

  @Test
  void sumsLeaveOnlyTheWaitingOfAnImbalance() throws IOException {
    region("block", 1, 0.1, 0.1, 0.2, 0.4, 1, 4);
    region("barrier", 1, 3.9, 3.9, 3.8, 3.6, 3, 0.001);

    assertThat(verdicts(Bottleneck.IMBALANCE))
        .isEqualTo(
            Map.of(
                "none", "seen, `worker-6`",
                "sum", "waiting only",
                "set", "seen",
                "key", "seen, `worker-6`",
                "callpath", "waiting only",
                "cluster", "seen, `worker-6`"));
  }

  @Test
  void anEvenScheduleIsNoImbalance() throws IOException {
    region("block", 1, 1, 1.1, 0.9, 1, 1.05, 0.95);
    region("barrier", 1, 0.1, 0.001, 0.2, 0.1, 0.05, 0.15);

    assertThat(verdicts(Bottleneck.IMBALANCE).values()).containsOnly("not seen");
  }

  @Test
  void theMakerOfFineTasksHasCallPathsOfItsOwn() throws IOException {
    fineTasks(1);

    assertThat(verdicts(Bottleneck.FINE_TASKS))
        .isEqualTo(
            Map.of(
                "none", "seen, `worker-1`",
                "sum", "seen",
                "set", "seen",
                "key", "seen, `worker-1`",
                "callpath", "seen, `worker-1`",
                "cluster", "seen, `worker-1`"));
  }

  @Test
  void keyLosesAThreadThatIsNeitherSlowestNorFastest() throws IOException {
    fineTasks(0.07);

    assertThat(verdicts(Bottleneck.FINE_TASKS))
        .containsEntry("key", "seen")
        .containsEntry("callpath", "seen, `worker-1`");
  }

  @Test
  void longTasksAreNotTooFineEvenIfWorkersIdle() throws IOException {
    region("submit", 600, 0.001, 0, 0, 0, 0, 0);
    region("take", 100, 0, 2, 2, 2, 2, 2);
    region("task", 100, 1);

    assertThat(verdicts(Bottleneck.FINE_TASKS).values()).containsOnly("not seen");
  }

  @Test
  void theHolderOfALockHidesAmongItsPeers() throws IOException {
    region("prepare", 400, 0.01, 0.01, 0.2, 0.01, 0.01, 0.01);
    region("acquire", 400, 2.4, 2.4, 0.3, 2.4, 2.4, 2.4);
    region("locked", 400, 0.1, 0.1, 2, 0.1, 0.1, 0.1);

    assertThat(verdicts(Bottleneck.CONTENTION))
        .isEqualTo(
            Map.of(
                "none", "seen, `worker-3`",
                "sum", "seen",
                "set", "seen",
                "key", "seen, `worker-3`",
                "callpath", "seen",
                "cluster", "seen, `worker-3`"));
  }

  @Test
  void aLockThatIsRarelyHeldIsNotContended() throws IOException {
    region("prepare", 400, 2);
    region("acquire", 400, 0.01);
    region("locked", 400, 0.01, 0.01, 0.2, 0.01, 0.01, 0.01);

    assertThat(verdicts(Bottleneck.CONTENTION).values()).containsOnly("not seen");
  }

  @Test
  void saturatedMemorySurvivesEveryStrategyAndBlamesNobody() throws IOException {
    kernels(1.05, 3);

    assertThat(verdicts(Bottleneck.BANDWIDTH).values()).containsOnly("seen");
  }

  @Test
  void tooFewCoresAreNotSaturatedMemory() throws IOException {
    kernels(3, 3);

    assertThat(verdicts(Bottleneck.BANDWIDTH).values()).containsOnly("not seen");
  }

  private void fineTasks(double secondsToSubmit) {
    region("submit", 600_000, secondsToSubmit, 0, 0, 0, 0, 0);
    region("take", 100_000, 0, 0.9, 0.9, 0.9, 0.9, 0.9);
    region("task", 100_000, 0.02, 0.08, 0.1, 0.1, 0.1, 0.12);
  }

  private void kernels(double cacheSlowdown, double streamSlowdown) {
    region("cache_alone", 8, 0.1);
    region("cache_together", 8, 0.1 * cacheSlowdown);
    region("stream_alone", 8, 0.3);
    region("stream_together", 8, 0.3 * streamSlowdown);
  }

  /** Seconds by worker; a single figure holds for all. A worker without time has no visits. */
  private void region(String name, long visitsEach, double... seconds) {
    String role = WAITS.contains(name) ? RegionDef.ROLE_WAIT : RegionDef.ROLE_FUNCTION;
    int path = tree.child(CallPaths.ROOT, RegionDef.of(RegionDef.PARADIGM_USER, name, role));
    List<Double> all =
        IntStream.range(0, WORKERS).mapToObj(i -> seconds[i % seconds.length]).toList();
    rows.put(path, new Row(visitsEach, all));
  }

  private Map<String, String> verdicts(Bottleneck bottleneck) throws IOException {
    List<ProfileLocation> threads = new ArrayList<>();
    threads.add(
        new ProfileLocation(
            "main", ProfileLocation.Kind.INITIAL, 1, Map.of(), values(List.of(), 0)));
    for (int i = 0; i < WORKERS; i++) {
      int worker = i;
      List<Integer> visited =
          rows.keySet().stream().filter(path -> rows.get(path).seconds().get(worker) > 0).toList();
      threads.add(
          new ProfileLocation(
              "worker-" + (i + 1), ProfileLocation.Kind.THREAD, 1, Map.of(), values(visited, i)));
    }
    List<Level> place = List.of(new Level("machine", "cluster"), new Level("node", "node0"));
    RankProfile rank =
        new RankProfile(0, place, new ProcessProfile(METRICS, tree, threads, Map.of()));
    Path file = directory.resolve("profile.cubex");
    ProfileTarget output = new ProfileTarget(file, Aggregation.NONE, false, Map.of());
    assertThat(Finalization.write(List.of(rank), output).failure()).isEmpty();

    Map<String, String> verdicts = new HashMap<>();
    StrategyLosses.underEveryStrategy(bottleneck, file, directory)
        .forEach((strategy, left) -> verdicts.put(strategy.keyword(), left.diagnosis().verdict()));
    return verdicts;
  }

  private LocationValues values(List<Integer> visited, int worker) {
    int[] paths = new int[visited.size() + 1];
    Column visits = new Column(MetricDef.VISITS.kind(), paths.length);
    Column time = new Column(MetricDef.TIME.kind(), paths.length);
    paths[0] = CallPaths.ROOT;
    visits.setLong(0, 1);
    for (int cell = 1; cell < paths.length; cell++) {
      paths[cell] = visited.get(cell - 1);
      visits.setLong(cell, rows.get(paths[cell]).visits());
      time.setDouble(cell, rows.get(paths[cell]).seconds().get(worker));
    }
    return new LocationValues(paths, List.of(visits, time));
  }
}
