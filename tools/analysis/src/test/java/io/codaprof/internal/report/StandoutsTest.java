package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.aggregate.FileAggregation;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.Quota;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.reader.CsvDump;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.report.render.View;
import io.codaprof.internal.systemtree.Level;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SuppressWarnings("NullAway.Init")
class StandoutsTest {
  @TempDir Path directory;
  private int written;

  /** 16 ranks with the recorder's metrics, in which t7 of rank 5 and t3 of rank 11 are slow. */
  private Path twoSlowWorkers(int threads, int methods) {
    SplittableRandom random = new SplittableRandom(1);
    CallPaths paths = new CallPaths();
    for (int i = 0; i < methods; i++) {
      paths.child(CallPaths.ROOT, RegionDef.of("user", "f" + i, RegionDef.ROLE_FUNCTION));
    }
    List<RankProfile> ranks = new ArrayList<>();
    for (int rank = 0; rank < 16; rank++) {
      List<ProfileLocation> locations = new ArrayList<>();
      for (int i = 0; i < threads; i++) {
        double inFirst = rank == 5 && i == 7 ? 6 : rank == 11 && i == 3 ? 4 : 1;
        LocationValues values = values(paths.size(), inFirst, random);
        locations.add(
            new ProfileLocation("t" + i, ProfileLocation.Kind.THREAD, 1, Map.of(), values));
      }
      ProcessProfile process = new ProcessProfile(MetricDef.RECORDED, paths, locations, Map.of());
      ranks.add(
          new RankProfile(
              rank, List.of(new Level("machine", "m"), new Level("node", "n")), process));
    }
    Path file = directory.resolve("full.cubex");
    assertThat(
            Finalization.write(ranks, new ProfileTarget(file, Aggregation.NONE, false, Map.of()))
                .failure())
        .isEmpty();
    return file;
  }

  private static LocationValues values(int paths, double inFirst, SplittableRandom random) {
    List<Column> columns =
        MetricDef.RECORDED.stream().map(m -> new Column(m.kind(), paths)).toList();
    for (int cell = 1; cell < paths; cell++) {
      double seconds = cell == 1 ? inFirst : random.nextDouble(0.09, 0.11);
      columns.get(0).setLong(cell, 10);
      columns.get(1).setDouble(cell, seconds);
      columns.get(2).setDouble(cell, seconds / 20);
      columns.get(3).setDouble(cell, seconds / 5);
    }
    return new LocationValues(IntStream.range(0, paths).toArray(), columns);
  }

  private CubeFile aggregate(Path input, Aggregation strategy, String kept) throws IOException {
    Path target = directory.resolve(written++ + ".cubex");
    KeptProcesses keeping =
        new KeptProcesses(Quota.parse(kept).orElseThrow(), 16, Quota.parse("20%").orElseThrow());
    try (CubeFile file = CubeFile.open(input)) {
      new FileAggregation(file, strategy, keeping).write(target, true, 1 << 26, Progress.NONE);
    }
    return CubeFile.open(target);
  }

  private static String threads(CubeFile file, int rank) throws IOException {
    var request =
        new Report.Request(
            Optional.of(View.THREADS),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of(),
            Optional.of(rank));
    StringWriter out = new StringWriter();
    Report.of(file, request, Integer.MAX_VALUE, Progress.NONE).writeCsv(out);
    return out.toString();
  }

  private static void assertNamesBoth(CubeFile file) throws IOException {
    assertThat(
            ReportTest.csv(file, View.IMBALANCE)
                .lines()
                .filter(row -> row.startsWith("threads"))
                .limit(2))
        .satisfiesExactly(
            first ->
                assertThat(first)
                    .startsWith("threads,6,")
                    .contains("slower_work,t7 of rank 5,5,", ",f0,"),
            second -> assertThat(second).startsWith("threads,4,").contains("t3 of rank 11,11,"));
  }

  @Test
  void bothAreNamedInAFileThatIs200TimesSmaller() throws IOException {
    Path full = twoSlowWorkers(256, 120);
    try (CubeFile small = aggregate(full, Aggregation.SUM, "3")) {
      assertNamesBoth(small);
      assertThat(Files.size(full) / Files.size(small.path())).isGreaterThanOrEqualTo(200);
    }
  }

  @ParameterizedTest
  @EnumSource(Aggregation.class)
  void everyStrategyNamesBothWhicheverRanksAreKept(Aggregation strategy) throws IOException {
    Path full = twoSlowWorkers(12, 3);
    for (String kept : List.of("100%", "3", "1")) {
      try (CubeFile file = aggregate(full, strategy, kept)) {
        assertNamesBoth(file);
        assertThat(threads(file, 11)).contains("\n11,t3,").doesNotContain("\n5,");
        if (kept.equals("100%")) {
          try (CubeFile again = aggregate(file.path(), Aggregation.SUM, "2")) {
            assertNamesBoth(again);
          }
        }
      }
    }
  }

  @Test
  void entitiesAreAddedUpAndWaitingIsNoWork() throws IOException {
    Path full =
        new Sketch(1, 4)
            .time("main", 0)
            .time("main/Thread.join", 0.1, 9, 0.1, 0.1)
            .time("main/@patch id=1", 0, 2, 0, 2)
            .time("main/@patch id=2", 2, 0, 2, 0)
            .time("main/@patch id=3", 0, 0, 2, 0)
            .time("main/solve level=1", 1)
            .time("main/solve level=2", 1, 1, 1, 2)
            .write(directory);
    try (CubeFile file = aggregate(full, Aggregation.SUM, "100%")) {
      assertThat(ReportTest.text(file, View.IMBALANCE))
          .containsPattern("4.000 +2.500 .* t2 of rank 0 +patch \\(3 entities\\)")
          .containsPattern("t3 of rank 0 +solve \\{level=2\\}")
          .doesNotContain("t1 of", "level=1");
    }
  }

  @Test
  void threadsAreListedByNameAndADamagedRecordIsLeftOut() throws IOException {
    Sketch sketch =
        new Sketch(2, 2)
            .process(1, Map.of("Coda::standout.0", "zz 1", "Coda::standout.1", "1 1"))
            .time("main", 1)
            .time("main/=a,b", 2, 3, 4, 5)
            .time("main/MPI_Recv", 7, 0);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(threads(file, 1).lines().skip(1))
          .containsExactly(
              "1,t1,thread,1,6,0,6,0,0,0,5,,\"'=a,b\",1,3",
              "1,t0,thread,1,12,0,5,7,0,0,4,,\"'=a,b\",1,2");
      assertThatThrownBy(() -> threads(file, 2))
          .hasMessageEndingWith("no threads of rank 2. It has those of ranks 0-1.");
      StringWriter dump = new StringWriter();
      CsvDump.write(file, "visits", false, true, dump);
      assertThat(dump.toString())
          .startsWith("cnode,location,value,region,call_path,rank,location_name\n")
          .contains("\n1,3,1,\"'=a,b\",\"main > =a,b\",1,t1\n");
    }
  }
}
