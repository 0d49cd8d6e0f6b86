package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WithoutAgentTest {
  @ParameterizedTest
  @CsvSource({"Coda::agent,false", "Coda::device,multicore"})
  void unmarkedWaitingIsBlamedOnNobody(String key, String value, @TempDir Path directory)
      throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .attribute(key, value)
            .time("PROGRAM", 0)
            .time("PROGRAM/step", 1.3, 0)
            .time("PROGRAM/step/work", 0.3, 1.5);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY).replaceAll("\\s+", " "))
          .contains(
              "rank 0 is longest in step",
              "rank 1 is longest in work",
              "MPI not measured",
              "Busy cores: at most",
              WithoutAgent.NOTICE)
          .doesNotContain("rank 0 has", "takes longer");
      assertThat(ReportTest.text(file, View.IMBALANCE))
          .contains("no agent")
          .doesNotContain("culprit", "slower work");
    }
  }

  @Test
  void markedWaitingShowsWhoIsSlow(@TempDir Path directory) throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .attribute("Coda::agent", "false")
            .time("PROGRAM", 0)
            .time("PROGRAM/MPI_Barrier", 1.2, 0)
            .time("PROGRAM/work", 0.3, 1.5);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY)).contains("rank 1 has 1.500 s in work");
    }
  }

  @Test
  void methodsShowThatAnOlderRunHadTheAgent(@TempDir Path directory) throws IOException {
    try (CubeFile file =
        new Sketch(1, 1).attribute("Coda::device", "none").time("a.B.main", 1).open(directory)) {
      assertThat(WithoutAgent.is(file)).isFalse();
    }
  }
}
