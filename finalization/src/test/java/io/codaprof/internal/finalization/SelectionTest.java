package io.codaprof.internal.finalization;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selection on its way through the pipeline. */
class SelectionTest {
  @TempDir Path directory;

  @Property(tries = 60, seed = "8")
  void everyMetricOfEveryCallPathIsConserved(
      @ForAll @IntRange(min = 2, max = 40) int ranks,
      @ForAll @IntRange(min = 1, max = 45) int quota,
      @ForAll @IntRange(max = 1000) int seed)
      throws IOException {
    List<RankProfile> all =
        IntStream.range(0, ranks)
            .mapToObj(i -> new RankProfile(3 * i, Simulation.place(i), Profiles.random(seed + i)))
            .toList();

    List<RankProfile> some =
        SelectedProcesses.from(Finalization.alone(), all, Behaviours.keeping("" + quota))
            .processes();

    assertThat(totals(some)).isEqualTo(totals(all));
    assertThat(some.stream().map(RankProfile::rank)).isSorted().doesNotHaveDuplicates();
    assertThat(some.stream().filter(each -> !isSum(each)).map(RankProfile::rank))
        .hasSize(Math.min(quota, ranks))
        .contains(0);
    int summed = 0;
    for (RankProfile sum : some.stream().filter(SelectionTest::isSum).toList()) {
      Map<String, String> facts = sum.profile().attributes();
      assertThat(sum.profile().locations()).hasSize(1);
      assertThat(facts.get(Attributes.RANKS)).matches(sum.rank() + "(,.*)?");
      summed += Integer.parseInt(facts.get(Attributes.PROCESSES));
    }
    assertThat(summed).isEqualTo(Math.max(0, ranks - quota));
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "7, 3", "33, 20%", "100, 10%"})
  void realMessagesGiveTheFileThatOneProcessWrites(int ranks, String quota) throws Exception {
    Simulation job = new Simulation(ranks, Files.createDirectory(directory.resolve("live")));
    job.keeping = Behaviours.keeping(quota);
    Path offline = directory.resolve("offline.cubex");
    ProfileTarget output =
        new ProfileTarget(offline, Aggregation.NONE, false, Map.of("from", "rank 0"));

    Summary summary = job.succeed();

    assertThat(Finalization.write(job.processes(), job.keeping, output).failure()).isEmpty();
    assertThat(Tap.members(job.file)).isEqualTo(Tap.members(offline));
    assertThat(summary.text()).contains(ranks + " ranks, ", " of " + ranks + " ranks in full");
    NaiveMerge.assertMatches(
        job.file,
        SelectedProcesses.from(Finalization.alone(), job.processes(), job.keeping).processes());
  }

  @Test
  void ranksThatWouldSelectDifferentlyAreStopped() throws Exception {
    Simulation job = new Simulation(4, directory);
    job.keepingOf = rank -> Behaviours.keeping(rank == 2 ? "all" : "2");

    assertThat(job.fail()).contains("CODA_KEEP_PROCESSES", "rank 2");
  }

  private static boolean isSum(RankProfile process) {
    return process.systemPath().get(1).name().equals("aggregated");
  }

  /** The raw words of each metric on each call path, merged over all locations. */
  private static Map<String, List<Long>> totals(List<RankProfile> processes) {
    Map<String, Column> cells = new HashMap<>();
    for (RankProfile process : processes) {
      ProcessProfile profile = process.profile();
      for (ProfileLocation location : profile.locations()) {
        for (int cell = 0; cell < location.values().size(); cell++) {
          StringBuilder name = new StringBuilder();
          for (int path = location.values().path(cell);
              path > 0;
              path = profile.paths().parent(path)) {
            name.append(profile.paths().region(path).name()).append('<');
          }
          for (int index = 0; index < profile.metrics().size(); index++) {
            MetricDef metric = profile.metrics().get(index);
            cells
                .computeIfAbsent(name + metric.name(), key -> new Column(metric.kind(), 1))
                .merge(0, location.values().column(index), cell);
          }
        }
      }
    }
    Map<String, List<Long>> totals = new HashMap<>();
    cells.forEach(
        (key, column) -> {
          if (!column.isNeutral(0)) {
            totals.put(key, Arrays.stream(column.words()).boxed().toList());
          }
        });
    return totals;
  }

  @Test
  void samplingChoosesNoOutlierAndASumKeepsWhatItFound() throws Exception {
    Simulation job = new Simulation(12, directory);
    job.keeping = Behaviours.keeping("1");
    job.profiles = SelectionTest::sampled;
    Summary summary = job.succeed();
    List<RankProfile> selected =
        SelectedProcesses.from(Finalization.alone(), job.processes(), job.keeping).processes();

    NaiveMerge.assertMatches(job.file, selected);
    assertThat(selected.get(0).profile().attributes()).containsEntry(Attributes.DISTANCE, "0.0");
    assertThat(selected.get(1).profile().attributes())
        .containsEntry(Inferred.JVM_COUNT, "11")
        .containsEntry(Inferred.JVM_GC_SECONDS, "1.1")
        .containsEntry(Inferred.INTERVAL, "0.01")
        .containsEntry("Coda::hot_line.0", "3 7 A.sort")
        .containsEntry("Coda::hot_line.1", "2.5 6 A.sort");
    assertThat(summary.text()).containsPattern("~66.000 s +inferred  A.sort");
  }

  /** All take 16 s, of which each has another part inferred. */
  private static ProcessProfile sampled(int rank) {
    CallPaths paths = new CallPaths();
    int sort = paths.child(CallPaths.ROOT, Inferred.method("A.sort", ""));
    Column time = new Column(MetricDef.TIME.kind(), 2);
    time.setDouble(CallPaths.ROOT, 16 - rank);
    time.setDouble(sort, rank);
    LocationValues values = new LocationValues(new int[] {CallPaths.ROOT, sort}, List.of(time));
    return new ProcessProfile(
        List.of(MetricDef.TIME),
        paths,
        List.of(new ProfileLocation("main", ProfileLocation.Kind.INITIAL, 1, Map.of(), values)),
        Map.of(
            Inferred.JVM_COUNT,
            "1",
            Inferred.JVM_GC_SECONDS,
            "0.1",
            Inferred.INTERVAL,
            "0.01",
            "Coda::hot_line.0",
            "0.5 " + (6 + rank % 2) + " A.sort"));
  }
}
