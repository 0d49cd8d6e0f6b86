package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.diff.Comparison;
import io.codaprof.internal.diff.DiffFile;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("NullAway.Init")
class CompressedReportTest {
  @TempDir Path directory;

  /** Rank 0, an outlier, a representative and a sum of 57, with this many threads on each rank. */
  private static Sketch sixtyRanks(int threads, String distance) {
    Sketch sketch =
        new Sketch(4, 1)
            .process(0, Map.of("Coda::role", "root"))
            .process(1, Map.of("Coda::role", "outlier", "Coda::distance", distance))
            .process(2, Map.of("Coda::role", "representative"))
            .process(3, Map.of("Coda::role", "aggregated", "Coda::processes", "57"));
    for (int id = 0; id < 4; id++) {
      sketch.location(id, Map.of("Coda::threads", "" + threads * (id == 3 ? 57 : 1)));
    }
    return sketch;
  }

  private static String summary(CubeFile file) throws IOException {
    return ReportTest.text(file, View.SUMMARY).replaceAll("\\s+", " ");
  }

  @Test
  void aSumOfEvenRanksIsNoSlowRank() throws IOException {
    Sketch even =
        sixtyRanks(1, "0.01").time("main", 9, 9, 9, 513).time("main/MPI_Init", 1, 1, 1, 57);
    try (CubeFile file = even.open(directory)) {
      assertThat(summary(file))
          .contains(
              "60 ranks, 60 threads",
              "Summed: 57 ranks in 1 cluster",
              "Wall time at least 10.000 s")
          .contains("Busy cores: 1.00 of 8 available per rank (mean of 60 ranks)")
          .contains("only the ends of the noise", "0.1% of a rank's mean time")
          .doesNotContain("Uneven", "Outlier:", "Start-up takes", "share cores", "Idle");
      assertThat(ReportTest.text(file, View.RANKS)).containsPattern("57 ranks +1 +10.000");
      assertThat(ReportTest.csv(file, View.RANKS))
          .contains("\n,1,10,1,,1,9,0,0,0,host,57,aggregated");
    }
  }

  @Test
  void anOutlierIsMeasuredAgainstAllRanks() throws IOException {
    Sketch uneven = sixtyRanks(1, "60").time("main", 1, 61, 1, 57).visits(1, 61, 1, 57);
    try (CubeFile file = uneven.open(directory)) {
      assertThat(summary(file))
          .contains("rank 1 has 61.000 s in main, 30.50 times the mean of 60 ranks")
          .contains("61 visits against a mean of 2.")
          .contains("Outlier: rank 1 lies 60.000 s from usual behaviour");
    }
  }

  private static Sketch pool(String device) {
    return sixtyRanks(3, "0")
        .attribute("Coda::device", device)
        .time("PROGRAM", 0)
        .time("PROGRAM/Future.get", 10, 10, 10, 570)
        .time("PROGRAM/THREADS", 0)
        .time("PROGRAM/THREADS/task", 5, 5, 5, 285);
  }

  @Test
  void theWorkersOfASumCountAsThoseOfItsRanks() throws IOException {
    try (CubeFile file = pool("multicore").open(directory)) {
      assertThat(summary(file))
          .contains(
              "Wall time at least 10.000 s. Busy cores: at most 8.00 of 8 available",
              "30.00 wanted one")
          .doesNotContain("Idle workers");
    }
    try (CubeFile file = pool("niodev").open(Files.createDirectory(directory.resolve("apart")))) {
      assertThat(summary(file)).contains("no work for 75.0% of the run (mean of 120 threads)");
    }
  }

  @Test
  void aSelectedFileDoesNotDifferFromTheFullOne() throws IOException {
    Path other = Files.createDirectory(directory.resolve("full"));
    Path difference = directory.resolve("difference.cubex");
    try (CubeFile few = sixtyRanks(1, "0").time("main", 2, 2, 2, 114).open(directory);
        CubeFile full = new Sketch(60, 1).time("main", 2).open(other)) {
      new DiffFile(new Comparison(full, few, true, Progress.NONE)).write(difference, Progress.NONE);
    }
    try (CubeFile file = CubeFile.open(difference)) {
      assertThat(file.exclusive(file.metric("time_diff").orElseThrow(), file.roots().get(0)))
          .containsExactly(0.0);
    }
  }

  @Test
  void aStragglerIsNamedAndMembersKeepTheirOrder() throws IOException {
    Sketch sketch =
        new Sketch(1, 2).location(0, cluster("w", 12, "0.04")).location(1, cluster("slow", 1, "0"));
    try (CubeFile file = sketch.time("main", 12, 14).visits(12, 1).open(directory)) {
      assertThat(summary(file))
          .contains("slow0 of rank 0 has 14.000 s in main, 7.00 times the mean of the 13 threads")
          .contains("within 4.0% of its cluster's mean");
      assertThat(ReportTest.text(file, View.CLUSTERS)).contains("w0, w1, w2 and 9 more");
      assertThat(ReportTest.csv(file, View.CLUSTERS)).contains("w8 w9 w10 w11");
    }
  }

  @Test
  void aSlowClusterIsNotTakenForOneThread() throws IOException {
    Sketch sketch =
        new Sketch(1, 2).location(0, cluster("w", 6, "0")).location(1, cluster("slow", 2, "0"));
    try (CubeFile file = sketch.time("main", 6, 10).open(directory)) {
      assertThat(summary(file))
          .contains("the average of 2 threads (slow0, slow1) of rank 0 has 5.000 s");
    }
  }

  private static Map<String, String> cluster(String prefix, int threads, String spread) {
    Map<String, String> facts =
        new HashMap<>(
            Map.of("Coda::kind", "cluster", "Coda::threads", "" + threads, "Coda::spread", spread));
    for (int i = 0; i < threads; i++) {
      facts.put("Coda::member." + i, prefix + i);
    }
    return facts;
  }
}
