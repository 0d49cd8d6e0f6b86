package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EstimateViewsTest {
  @TempDir Path directory;

  private CubeFile profile() throws IOException {
    return new Sketch(2, 1)
        .process(
            0,
            Map.of(
                "Coda::hot_line.0",
                "2.5 17 p.A.f",
                "Coda::hot_line.1",
                "damaged",
                "Coda::jvm.count",
                "1",
                "Coda::jvm.gc_seconds",
                "1.0",
                "Coda::jvm.gc_pauses",
                "7"))
        .process(1, Map.of("Coda::hot_line.0", "3.0 9 p.A$B.g", "Coda::hot_line.1", "1.5 17 p.A.f"))
        .time("p.A.main", 2)
        .estimate("gc_time", 1)
        .estimate("blocked_time", 0.5)
        .estimate("cpu_time", 0.5)
        .time("p.A.main/~p.A.f(int)", 1)
        .time("p.A.main/p.A.f(long)", 0.25)
        .time("p.A.main/?p.A.f", 3)
        .estimate("cpu_time", 3)
        .time("p.A.main/?p.A.f/?java.util.Arrays.sort", 2, 1)
        .time("p.A.main/!CLASS_LOADING", 0.5)
        .open(directory);
  }

  @Test
  void aThreadThatWaitsForACoreKeepsNoneBusy() throws IOException {
    Map<String, String> oneCore = Map.of("Coda::available_processors", "1");
    try (CubeFile file =
        new Sketch(2, 1)
            .attribute("Coda::device", "multicore")
            .process(0, oneCore)
            .process(1, oneCore)
            .time("p.A.main", 8, 8)
            .estimate("runnable_time", 5, 6)
            .time("p.A.main/MPI_Recv", 2, 2)
            .estimate("runnable_time", 1, 1)
            .open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY)).contains("Busy cores: 0.50 of 1 available");
      assertThat(ReportTest.csv(file, View.RANKS)).contains("0,1,10,0.3,1,", "1,1,10,0.2,1,");
    }
  }

  @Test
  void aThrottledMethodHasOneRowWithItsInferredPart() throws IOException {
    try (CubeFile file = profile()) {
      assertThat(ReportTest.text(file, View.FLAT))
          .containsPattern("8.000 .* ~2  p.A.f \\(throttled, 75.0% inferred\\)\n")
          .contains("-  java.util.Arrays.sort (inferred)\n", "2  p.A.f(long)\n")
          .doesNotContain("f(int)");
      assertThat(ReportTest.csv(file, View.FLAT))
          .contains(
              "visits_exact,inferred,inferred_exclusive,samples\n",
              ",2,p.A.f,computation,true,false,false,true,6,600\n",
              ",p.A.main,computation,false,false,true,false,0,0\n");
    }
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "SUMMARY",
        "TREE",
        "FLAT",
        "CALLERS",
        "HOT_PATH",
        "PACKAGES",
        "STATES",
        "ACTIVITIES",
        "IMBALANCE",
        "SPREAD"
      })
  void viewsMarkWhatIsInferred(View view) throws IOException {
    try (CubeFile file = profile()) {
      assertThat(ReportTest.text(file, view))
          .contains("inferred", "estimates from samples")
          .doesNotContain("NaN");
      assertThat(ReportTest.csv(file, view))
          .contains(view == View.SUMMARY ? ",seconds" : ",inferred");
    }
  }

  @Test
  void pausesMonitorsAndClassLoadingAreNoComputation() throws IOException {
    try (CubeFile file = profile()) {
      assertThat(ReportTest.csv(file, View.ACTIVITIES))
          .containsPattern("\n1,.*,startup,1\n12.5,.*,computation,9\n0,0,mpi,0\n3,.*,waiting,3\n");
    }
  }

  @Test
  void linesAddUpOverRanksAndAJvmCountsOnce() throws IOException {
    try (CubeFile file = profile()) {
      assertThat(ReportTest.csv(file, View.LINES))
          .isEqualTo("cpu_time,file,line,method\n4,p/A.java,17,p.A.f\n3,p/A.java,9,p.A$B.g\n");
      assertThat(ReportTest.text(file, View.SUMMARY))
          .contains("A.java:17 in f 4.00 s", "7 collections paused it for 1.00 s");
      assertThat(ReportTest.csv(file, View.JVM)).hasLineCount(2).contains("\n0,1,7,1,,,,host\n");
    }
  }
}
