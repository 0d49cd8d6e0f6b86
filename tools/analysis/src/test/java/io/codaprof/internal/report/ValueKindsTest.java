package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.diff.TestProfile;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValueKindsTest {
  @TempDir Path directory;

  /** Two ranks on which main calls solve, with these inclusive values. */
  private CubeFile file(String metric, String unit, long[] main, long[] solve) throws IOException {
    CubeDefinitions definitions = new CubeDefinitions();
    definitions.addMetric(CubeMetric.of(metric, ValueType.UINT64, RowOrder.INCLUSIVE, unit));
    int parent = CubeDefinitions.NO_PARENT;
    for (String name : List.of("main", "solve")) {
      int region = definitions.addRegion(CubeRegion.of(name, "compiler", "function"));
      parent = definitions.addCallPath(parent, region, List.of());
    }
    Path path = directory.resolve("profile.cubex");
    try (CubeWriter writer = CubeWriter.create(path, definitions, 2)) {
      MetricWriter rows = writer.beginMetric(0);
      rows.writeLongs(main);
      rows.writeLongs(solve);
      rows.end();
      SystemTreeWriter system = writer.beginSystemTree();
      system.beginNode("machine", "machine");
      for (int rank = 0; rank < 2; rank++) {
        system.beginGroup("rank " + rank, rank, Map.of());
        system.location(rank, "main", 0, Map.of());
        system.end();
      }
      system.end();
      writer.commit();
    }
    return CubeFile.open(path);
  }

  private static String report(CubeFile file, Optional<View> view) throws IOException {
    StringWriter text = new StringWriter();
    Report.Request request =
        new Report.Request(view, Optional.empty(), Optional.empty(), Optional.empty(), List.of());
    Report.of(file, request, 25, Progress.NONE).writeText(text, false);
    return text.toString();
  }

  @Test
  void anInconsistencyOnOneRankIsSaidOnceAndYieldsNoFinding() throws IOException {
    try (CubeFile file = file("time", "sec", new long[] {100, 10}, new long[] {20, 30})) {
      assertThat(report(file, Optional.empty()))
          .contains("Total time: 110 s")
          .containsOnlyOnce("inconsistent")
          .doesNotContain("solve", "%", "efficiency");
      for (View view : List.of(View.TREE, View.FLAT, View.THREADS, View.SPREAD, View.RANKS)) {
        assertThat(report(file, Optional.of(view))).containsOnlyOnce("inconsistent");
      }
    }
  }

  @Test
  void aCounterThatIsOffByOneIsNoInconsistency() throws IOException {
    try (CubeFile file = file("time", "sec", new long[] {9000, 9000}, new long[] {10, 9001})) {
      assertThat(report(file, Optional.empty())).contains("solve").doesNotContain("inconsistent");
    }
  }

  @Test
  void aRateIsNeitherSummedNorSubtracted() throws IOException {
    try (CubeFile file = file("speed", "bytes/sec", new long[] {10, 20}, new long[] {50, 70})) {
      assertThat(report(file, Optional.empty()))
          .containsPattern("15.000 +5.000 +10.000 +20.000 .* main\n")
          .doesNotContain("inconsistent");
      assertThatThrownBy(() -> report(file, Optional.of(View.TREE)))
          .hasMessageContaining("cannot be summed");
    }
  }

  @Test
  void samplesAreNoVisits() throws IOException {
    TestProfile profile = new TestProfile();
    Map<String, String> marks = Map.of(Attributes.SAMPLE_OF, "depth");
    profile.add(
        TestProfile.ROOT,
        new CubeRegion("s", "s", "measurement", "artificial", "", -1, -1, marks),
        0,
        50);
    try (CubeFile file = profile.open(directory, 1)) {
      assertThat(
              PathSums.exclusive(
                  file, file.metric("visits").orElseThrow(), file.locations(), Progress.NONE))
          .containsExactly(1, 0);
      assertThat(report(file, Optional.of(View.PACKAGES))).endsWith(" 1  (no package)\n");
    }
  }
}
