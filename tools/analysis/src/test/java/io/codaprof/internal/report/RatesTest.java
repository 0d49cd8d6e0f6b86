package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.report.render.View;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RatesTest {
  @TempDir Path directory;

  @Test
  void aRateIsTheRatioOfSums() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("main", 1)
            .time("main/solve", 1)
            .estimate("PAPI_TOT_INS", 900, 100)
            .estimate("PAPI_TOT_CYC", 300, 200)
            .estimate("perf::BRANCH-MISSES:u=1", 1, 4)
            .estimate("perf::BRANCHES:u=1", 40, 10)
            .estimate("perf::CACHE-MISSES:k=1", 1)
            .estimate("perf::CACHE-REFERENCES", 2)
            .time("main/wait", 1)
            .estimate("PAPI_TOT_INS", 100)
            .estimate("PAPI_TOT_CYC", 750);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY))
          .contains("Instructions per cycle: 0.60 (PAPI_TOT_INS / PAPI_TOT_CYC")
          .contains("Branch miss rate: 10.0%")
          .doesNotContain("Cache miss rate");
      assertThat(ReportTest.csv(file, View.RATES).lines())
          .containsExactly(
              "weight,instructions_per_cycle,branch_miss_rate,region",
              "1500,0.13333333333333333,,wait",
              "500,2,0.1,solve");
    }
  }

  @Test
  void withoutAPairTheViewSaysWhatToMeasure() throws IOException {
    Sketch sketch = new Sketch(1, 1).time("main", 1).estimate("PAPI_TOT_INS", 5);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.RATES)).contains("No rate has both of its counters");
    }
  }

  @Test
  void aFileOfScorePHasThemToo() throws IOException {
    try (CubeFile file = CubeFile.open(Prerequisites.shared("cube/files/compressed.cubex"))) {
      assertThat(Rate.in(file))
          .singleElement()
          .satisfies(rate -> assertThat(rate.key()).isEqualTo("l3_miss_rate"))
          .satisfies(rate -> assertThat(rate.of(file.callPaths())).isEqualTo(10.0 / 316));
    }
  }
}
