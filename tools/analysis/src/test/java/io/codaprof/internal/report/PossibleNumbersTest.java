package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.aggregate.FileAggregation;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.Quota;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Findings;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Whatever the run, a report shows no number that no run can have. */
class PossibleNumbersTest {
  private static final double ROUNDING = 1e-9;

  /**
   * A dash for an unknown number belongs only in a table. Only a cluster's spread may pass 100%.
   */
  private static final String IMPOSSIBLE =
      "NaN|Infinity|(?<![\\w.])-\\d|(?<=[a-z] )- ?[a-z]|(?<![\\d.]|within )(?!100\\.0%)\\d{3,}\\.\\d%";

  @Property(tries = 120, seed = "22", shrinking = ShrinkingMode.OFF)
  void savingsSharesAndTimesArePossible(
      @ForAll long seed, @ForAll Aggregation strategy, @ForAll boolean select) throws IOException {
    RandomRun run = new RandomRun(seed);
    Path folder = Files.createTempDirectory("random-run");
    Path aggregated = folder.resolve("aggregated.cubex");
    try (CubeFile file = run.sketch.open(folder)) {
      check(file, run.wall);
      KeptProcesses keeping =
          select && run.ranks > 3
              ? new KeptProcesses(Quota.parse("2").orElseThrow(), 1, Quota.parse("1").orElseThrow())
              : KeptProcesses.ALL;
      new FileAggregation(file, strategy, keeping).write(aggregated, false, 1 << 20, Progress.NONE);
      try (CubeFile smaller = CubeFile.open(aggregated)) {
        check(smaller, run.wall);
      }
    } finally {
      Files.deleteIfExists(aggregated);
      Files.deleteIfExists(folder.resolve("profile.cubex"));
      Files.delete(folder);
    }
  }

  private static void check(CubeFile file, double wall) throws IOException {
    for (Scope scope : List.of(Scope.all(file), Scope.below(file, "A.main"))) {
      Survey survey = Survey.of(file, ReportMetrics.preferred(file), scope, Progress.NONE);
      for (Finding finding : Findings.of(survey)) {
        assertThat(finding.gain()).as(finding.text()).isBetween(0.0, wall * (1 + ROUNDING));
        assertThat(finding.seconds())
            .as(finding.text())
            .isBetween(0.0, wall * survey.threads().total() * (1 + ROUNDING));
        assertThat(finding.text()).doesNotContainPattern(IMPOSSIBLE);
      }
      Efficiency.of(survey).ifPresent(PossibleNumbersTest::check);
    }
    assertThat(ReportTest.text(file, View.SUMMARY).replace(file.path().toString(), ""))
        .doesNotContainPattern(IMPOSSIBLE);
  }

  private static void check(Efficiency it) {
    for (Efficiency.Factors level : List.of(it.ranks(), it.threads())) {
      assertThat(DoubleStream.of(level.parallel(), level.loadBalance(), level.communication()))
          .as(level.toString())
          .allMatch(share -> Double.isNaN(share) || (share >= 0 && share <= 1 + ROUNDING));
    }
  }
}
