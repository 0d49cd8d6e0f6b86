package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.export.Collapsed;
import io.codaprof.internal.export.Stacks;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LowerBoundsTest {
  private final Sketch sketch =
      new Sketch(2, 1).time("main", 1).time("main/p.Hot.tiny", 3, 1).visits(9000, 1000);

  @Test
  void viewsMarkThemAndDrawNoConclusions(@TempDir Path directory) throws IOException {
    try (CubeFile file = sketch.open(directory)) {
      for (View view : List.of(View.SUMMARY, View.TREE, View.FLAT, View.CALLERS, View.PACKAGES)) {
        assertThat(ReportTest.text(file, view))
            .contains("~10,000", "~ is a lower bound")
            .doesNotContain("~2");
      }
      assertThat(ReportTest.csv(file, View.PACKAGES))
          .contains(",visits_exact\n", ",10000,(manual regions),false\n");
      assertThat(ReportTest.text(file, View.IMBALANCE))
          .contains("p.Hot.tiny")
          .doesNotContain("9,000");
    }
  }

  @Test
  void theMetricOfVisitsIsNotTakenAsExact(@TempDir Path directory) throws IOException {
    try (CubeFile file = sketch.open(directory)) {
      var request =
          new Report.Request(
              Optional.empty(),
              Optional.of("visits"),
              Optional.empty(),
              Optional.empty(),
              List.of());
      StringWriter out = new StringWriter();
      Report.of(file, request, 25, Progress.NONE).writeText(out, false);
      assertThat(out.toString())
          .contains("The visits of p.Hot.tiny are lower bounds", "at least 10,002")
          .doesNotContain("Uneven");

      StringWriter stacks = new StringWriter();
      Collapsed.write(new Stacks(file, "visits", null, null, Progress.NONE), stacks);
      assertThat(stacks).hasToString("main 2\nmain;p.Hot.tiny (at least) 10000\n");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "~hot, set CODA_THROTTLE=off",
    "COLLAPSE, raise CODA_MAX_CALLPATH_DEPTH",
    "OVERFLOW, raise CODA_TOTAL_MEMORY",
    "REGION_OVERFLOW, raise CODA_TOTAL_MEMORY",
    "ENTITY_OVERFLOW, raise CODA_TOTAL_MEMORY and raise CODA_MAX_ENTITIES",
    "COLLAPSE ~hot, set CODA_THROTTLE=off and raise CODA_MAX_CALLPATH_DEPTH"
  })
  void theRemedyFitsTheCause(String causes, String remedy, @TempDir Path directory)
      throws IOException {
    for (String cause : causes.split(" ", -1)) {
      sketch.time("main/" + cause, 1);
    }
    try (CubeFile file = sketch.open(directory)) {
      assertThat(Notices.of(file, "visits"))
          .singleElement()
          .asString()
          .endsWith("To count all, " + remedy + ".");
    }
  }

  private static Sketch split() {
    return new Sketch(2, 1)
        .time("main", 1)
        .time("main/~hot", 1)
        .visits(8192)
        .time("main/~hot/rare", 1)
        .visits(40)
        .time("main/~hot/early", 1)
        .visits(7)
        .time("main/rare", 9, 1)
        .visits(460, 60)
        .time("main/rare/leaf", 1)
        .visits(11)
        .time("main/other", 1)
        .time("main/other/rare", 1)
        .visits(300);
  }

  @Test
  void theCalleeOfAThrottledMethodIsExactOnlyInSumsOfBothItsPaths(@TempDir Path directory)
      throws IOException {
    try (CubeFile file = split().open(directory)) {
      assertThat(ReportTest.text(file, View.TREE))
          .containsPattern("~80 +rare")
          .containsPattern("~520 +rare")
          .containsPattern(" 600 +rare")
          .containsPattern(" 14 +early")
          .containsPattern(" 22 +leaf");
      assertThat(ReportTest.text(file, View.CALLERS))
          .contains("~80  rare < hot", "~520  rare < main");
      assertThat(ReportTest.text(file, View.FLAT)).contains(" 1,200  rare");
      assertThat(ReportTest.text(file, View.IMBALANCE))
          .contains("rare")
          .doesNotContainPattern("\\b460\\b");

      StringWriter stacks = new StringWriter();
      Collapsed.write(new Stacks(file, "visits", null, null, Progress.NONE), stacks);
      assertThat(stacks.toString()).contains("main;rare (at least) 520", "main;other;rare 600");
    }
  }
}
