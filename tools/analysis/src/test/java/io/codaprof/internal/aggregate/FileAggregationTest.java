package io.codaprof.internal.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.Metric;
import io.codaprof.analysis.Tuple;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.Quota;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileAggregationTest {
  @TempDir Path folder;
  private int written;
  private KeptProcesses keeping = KeptProcesses.ALL;
  private List<String> remarks = List.of();

  private Path aggregate(Path input, Aggregation strategy, long budget) throws IOException {
    Path target = folder.resolve(written++ + ".cubex");
    try (CubeFile file = CubeFile.open(input)) {
      FileAggregation aggregation = new FileAggregation(file, strategy, keeping);
      remarks = aggregation.write(target, false, budget, Progress.NONE).remarks();
    }
    return target;
  }

  private Path aggregate(Path input, Aggregation strategy) throws IOException {
    return aggregate(input, strategy, 1 << 24);
  }

  private static Path real(String name) {
    return Prerequisites.shared("cube/files/" + name);
  }

  private static String nameOf(CallPath path) {
    String name = path.region().name() + path.parameters();
    return name.equals("PROGRAM{}")
        ? ""
        : path.parent().map(FileAggregationTest::nameOf).orElse("") + "/" + name;
  }

  /** Every sum that is not zero, by metric, call path and rank. */
  private static Map<String, Double> totals(Path path) throws IOException {
    Map<String, Double> totals = new TreeMap<>();
    try (CubeFile file = CubeFile.open(path)) {
      for (Metric metric : file.metrics()) {
        if (!metric.kind().isSum() || metric.name().equals("num_threads")) {
          continue;
        }
        for (CallPath each : file.callPaths()) {
          double[] row = file.exclusive(metric, each);
          String prefix = metric.name() + nameOf(each) + "@";
          for (Location location : file.locations()) {
            totals.merge(prefix + location.group().rank(), row[location.id()], Double::sum);
          }
        }
      }
    }
    totals.values().removeIf(total -> Math.abs(total) < 1e-9);
    return totals;
  }

  private static void assertConserved(Map<String, Double> before, Path after) throws IOException {
    Map<String, Double> totals = totals(after);
    assertThat(totals.keySet()).isNotEmpty().isEqualTo(before.keySet());
    before.forEach(
        (key, total) ->
            assertThat(totals.get(key))
                .as(key)
                .isCloseTo(total, within(1e-9 * (1 + Math.abs(total)))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bt-mz.cubex", "cube3-profile.cube", "cube3-1024-threads.cube.gz"})
  void everyStrategyConservesTheTotalsOfRealFiles(String name) throws IOException {
    Map<String, Double> before = totals(real(name));
    for (Aggregation strategy : Aggregation.values()) {
      Path result = aggregate(real(name), strategy);
      CubeCheck.assertValid(result);
      assertConserved(before, result);
    }
  }

  @Test
  void severalRootsGetOneAboveThem() throws IOException {
    Path result = aggregate(real("dense-eight-roots.cubex"), Aggregation.SUM);
    CubeCheck.assertValid(result);
    assertConserved(totals(real("dense-eight-roots.cubex")), result);
    try (CubeFile file = CubeFile.open(result)) {
      assertThat(file.roots()).singleElement().satisfies(r -> assertThat(r.children()).hasSize(8));
    }
  }

  @Test
  void metricsThatCannotBeEvaluatedAreListed() throws IOException {
    CubeCheck.assertValid(aggregate(real("value-types.cubex"), Aggregation.SUM));
    try (CubeFile file = CubeFile.open(real("value-types.cubex"))) {
      assertThat(file.metrics())
          .filteredOn(metric -> metric.problem().isPresent())
          .isNotEmpty()
          .allSatisfy(m -> assertThat(remarks).anyMatch(line -> line.contains(m.name() + " (")));
    }
  }

  @Test
  void theBudgetDoesNotChangeTheResult() throws IOException {
    assertThat(CubeCheck.dump(aggregate(real("bt-mz.cubex"), Aggregation.KEY, 1)))
        .isEqualTo(CubeCheck.dump(aggregate(real("bt-mz.cubex"), Aggregation.KEY)));
  }

  @Test
  void threadsThatNeverCameAreNeutral() throws IOException {
    try (CubeFile file = CubeFile.open(aggregate(real("bt-mz.cubex"), Aggregation.SET))) {
      CallPath main = file.roots().get(0);
      assertThat(file.locations()).allMatch(location -> location.threads() > 1);
      assertThat(file.exclusive(file.metric("num_threads").orElseThrow(), main)).containsOnly(1);
      assertThat(file.tuples(file.metric("time_stats").orElseThrow(), main))
          .allMatch(tuple -> tuple.count() == 1 && tuple.minimum() > 0);
      assertThat(file.exclusive(file.metric("min_time").orElseThrow(), main)).doesNotContain(0);
    }
  }

  /** Three workers with 9, 1 and 5 s of work meet at a barrier, so their times are equal. */
  private Path barrierProfile(String... metrics) throws IOException {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.append("<cube version=\"3.0\"><metrics>");
    for (int id = 0; id < metrics.length; id++) {
      xml.append(
          "<metric id=\"%d\"><uniq_name>%s</uniq_name><dtype>FLOAT</dtype></metric>"
              .formatted(id, metrics[id]));
    }
    xml.append(
        """
        </metrics><program><region id="0" mod="" begin="1" end="2"><name>work</name></region>
        <region id="1" mod="" begin="1" end="2"><name>!$omp implicit barrier @a.f:2</name></region>
        <cnode id="0" calleeId="0"><cnode id="1" calleeId="1"></cnode></cnode></program>
        <system><machine Id="0"><name>m</name><node Id="0"><name>n</name>
        <process Id="0"><name>p</name><rank>0</rank>
        """);
    for (int id = 0; id < 4; id++) {
      xml.append("<thread Id=\"%d\"><name>t%1$d</name><rank>%1$d</rank></thread>".formatted(id));
    }
    xml.append("</process></node></machine></system><severity>");
    for (int id = 0; id < metrics.length; id++) {
      boolean time = metrics[id].equals("time");
      xml.append(
          "<matrix metricId=\"%d\"><row cnodeId=\"0\">%s</row><row cnodeId=\"1\">%s</row></matrix>"
              .formatted(id, time ? "2 5 9 1" : "1 1 1 1", time ? "8 5 1 9" : "1 1 1 1"));
    }
    return Files.writeString(folder.resolve(written++ + ".cube"), xml + "</severity></cube>");
  }

  @Test
  void keyKnowsWaitingByNameWhereThereAreNoRoles() throws IOException {
    try (CubeFile file = CubeFile.open(aggregate(barrierProfile("time"), Aggregation.KEY))) {
      assertThat(file.locations())
          .extracting(Location::name)
          .containsExactly("initial: main", "slowest: t2", "fastest: t3", "other: 1 thread");
      assertThat(file.metric("num_threads")).isEmpty();
      assertThat(remarks).singleElement().asString().contains("no metric num_threads");
    }
  }

  @Test
  void aStrategyIsRefusedWhereItsMetricIsMissing() {
    assertThatThrownBy(() -> aggregate(barrierProfile("visits"), Aggregation.KEY))
        .isInstanceOf(CubeFileException.class)
        .hasMessageContainingAll("'time'", "Use 'sum'");
    for (Aggregation strategy : List.of(Aggregation.SET, Aggregation.CALLPATH)) {
      assertThatThrownBy(() -> aggregate(barrierProfile("time"), strategy))
          .hasMessageContaining("'visits'");
    }
  }

  @Test
  void anAggregatedFileCanOnlyStayOrBeSummed() throws IOException {
    Path original = barrierProfile("time", "visits");
    Path direct = aggregate(original, Aggregation.SUM);
    for (Aggregation first : List.of(Aggregation.SET, Aggregation.CALLPATH)) {
      Path once = aggregate(original, first);
      assertThat(CubeCheck.dump(aggregate(once, first))).isEqualTo(CubeCheck.dump(once));
      assertThat(CubeCheck.dump(aggregate(once, Aggregation.SUM)))
          .isEqualTo(CubeCheck.dump(direct));
      assertThat(remarks).hasSize(first == Aggregation.SET ? 2 : 0);
      assertThatThrownBy(() -> aggregate(once, Aggregation.KEY))
          .hasMessageContaining("already aggregated by '" + first.keyword() + "'");
    }
  }

  @Test
  void locationsOfOneThreadEachAllowAnyStrategy() throws IOException {
    Path key = aggregate(barrierProfile("time", "visits"), Aggregation.KEY);
    try (CubeFile file = CubeFile.open(aggregate(key, Aggregation.SET))) {
      assertThat(file.tuples(file.metric("time_stats").orElseThrow(), file.roots().get(0)))
          .containsExactly(new Tuple(4, 1, 9, 17, 111));
    }
    try (CubeFile file = CubeFile.open(aggregate(key, Aggregation.NONE))) {
      List<String> names = new ArrayList<>(file.locations().stream().map(Location::name).toList());
      assertThat(names).containsExactlyInAnyOrder("main", "t1", "t2", "t3");
    }
  }

  @ParameterizedTest
  @EnumSource(Aggregation.class)
  void aTenthOfBlastHasAtMostSixteenLocations(Aggregation strategy) throws IOException {
    keeping =
        new KeptProcesses(Quota.parse("10%").orElseThrow(), 16, Quota.parse("20%").orElseThrow());

    Path result = aggregate(real("blast.cubex"), strategy);

    try (CubeFile file = CubeFile.open(result)) {
      assertThat(file.locations()).hasSizeBetween(8, 16);
      assertThat(file.groups().stream().filter(group -> !group.node().name().equals("aggregated")))
          .hasSize(7)
          .anyMatch(group -> group.rank() == 0);
    }
    Map<String, Double> after = overAllRanks(totals(result));
    Map<String, Double> before = overAllRanks(totals(real("blast.cubex")));
    assertThat(after.keySet()).isNotEmpty().isEqualTo(before.keySet());
    before.forEach(
        (key, total) ->
            assertThat(after.get(key))
                .as(key)
                .isCloseTo(total, within(1e-7 * (1 + Math.abs(total)))));
    assertThatThrownBy(() -> aggregate(result, strategy)).hasMessageContaining("sums already");
  }

  private static Map<String, Double> overAllRanks(Map<String, Double> byRank) {
    Map<String, Double> totals = new TreeMap<>();
    byRank.forEach((key, total) -> totals.merge(key.replaceAll("@\\d+$", ""), total, Double::sum));
    return totals;
  }
}
