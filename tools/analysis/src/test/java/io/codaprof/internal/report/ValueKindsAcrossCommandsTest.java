package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.aggregate.FileAggregation;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.diff.Comparison;
import io.codaprof.internal.diff.DiffText;
import io.codaprof.internal.diff.Threshold;
import io.codaprof.internal.export.Stacks;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.reader.RowAccess;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.report.render.View;
import io.codaprof.internal.scaling.ScalingStudy;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What cannot be added up, or cannot be trusted, is so for every command. */
class ValueKindsAcrossCommandsTest {
  private static final CubeMetric TIME =
      CubeMetric.of("time", ValueType.DOUBLE, RowOrder.EXCLUSIVE, "sec");

  @TempDir Path directory;

  private static CubeMetric metric(String name, ValueType type, String unit) {
    return CubeMetric.of(name, type, RowOrder.EXCLUSIVE, unit);
  }

  /**
   * One rank with two threads, whose main captures n and bytes. Each metric has a row for the
   * three.
   */
  private Path write(Map<CubeMetric, double[][]> metrics) throws IOException {
    CubeDefinitions definitions = new CubeDefinitions();
    List<CubeMetric> order = List.copyOf(metrics.keySet());
    order.forEach(definitions::addMetric);
    int main =
        definitions.addCallPath(
            CubeDefinitions.NO_PARENT,
            definitions.addRegion(CubeRegion.of("main", "compiler", "function")));
    for (String name : List.of("VALUE n", "VALUE bytes")) {
      definitions.addCallPath(
          main,
          definitions.addRegion(
              new CubeRegion(
                  name,
                  name,
                  "measurement",
                  "artificial",
                  "",
                  -1,
                  -1,
                  Map.of(ModelMarks.KIND, ModelMarks.VALUE))));
    }
    Path path = Files.createTempDirectory(directory, "run").resolve("profile.cubex");
    try (CubeWriter writer = CubeWriter.create(path, definitions, 2)) {
      for (int id = 0; id < order.size(); id++) {
        MetricWriter rows = writer.beginMetric(id);
        for (double[] row : metrics.get(order.get(id))) {
          rows.writeDoubles(row);
        }
        rows.end();
      }
      SystemTreeWriter system = writer.beginSystemTree();
      system.beginNode("machine", "machine");
      system.beginGroup("rank 0", 0, Map.of());
      system.location(0, "main", 0, Map.of());
      system.location(1, "worker", 1, Map.of());
      system.end();
      system.end();
      writer.commit();
    }
    return path;
  }

  private static double[][] inMain(double first, double second) {
    return new double[][] {{first, second}, {0, 0}, {0, 0}};
  }

  private static String report(CubeFile file, String metric, View view, String root)
      throws IOException {
    StringWriter text = new StringWriter();
    Report.Request request =
        new Report.Request(
            Optional.ofNullable(view),
            Optional.of(metric),
            Optional.ofNullable(root),
            Optional.empty(),
            List.of());
    Report.of(file, request, 25, Progress.NONE).writeText(text, false);
    return text.toString().replaceAll(" +", " ");
  }

  private List<String> sum(CubeFile file) throws IOException {
    return new FileAggregation(file, Aggregation.SUM, KeptProcesses.ALL)
        .write(directory.resolve("sum.cubex"), false, 1 << 20, Progress.NONE)
        .remarks();
  }

  @Test
  void noCommandSumsARateOrAnExtreme() throws IOException {
    Path path =
        write(
            Map.of(
                TIME,
                inMain(1, 1),
                metric("speed", ValueType.DOUBLE, "bytes/sec"),
                inMain(10, 20),
                metric("least", ValueType.MINDOUBLE, "sec"),
                inMain(1, 1),
                metric("most", ValueType.MAXDOUBLE, "sec"),
                inMain(1, 1),
                metric("sent", ValueType.DOUBLE, "bytes"),
                inMain(1, 1)));
    try (CubeFile file = CubeFile.open(path)) {
      assertThat(sum(file)).anyMatch(remark -> remark.startsWith("Dropped the metric speed"));
      for (String name : List.of("speed", "least", "most")) {
        assertThatThrownBy(() -> new Comparison(file, file, name, false, Progress.NONE))
            .hasMessageEndingWith("cannot be added up. Choose a time to compare: time.");
      }
    }
    try (CubeFile file = CubeFile.open(directory.resolve("sum.cubex"))) {
      assertThat(file.metric("speed")).isEmpty();
    }
  }

  @Test
  void aMetricIsNoRunTimeForItsNameAlone() throws IOException {
    for (CubeMetric time :
        List.of(
            metric("time", ValueType.DOUBLE, "%"),
            metric("time", ValueType.DOUBLE, "usec"),
            metric("time", ValueType.MAXDOUBLE, "sec"))) {
      Path path = write(Map.of(time, inMain(5, 5)));
      assertThatThrownBy(() -> ScalingStudy.of(List.of(path), false, Progress.NONE))
          .hasMessageContaining("does not hold the time of a run");
      try (CubeFile file = CubeFile.open(path)) {
        assertThatThrownBy(() -> new Comparison(file, file, false, Progress.NONE))
            .hasMessageContaining("no time to compare");
        assertThat(report(file, "time", null, null)).doesNotContain("Wall time");
      }
    }
  }

  @Test
  void everyCommandSaysThatAFileIsInconsistent() throws IOException {
    Path path = write(Map.of(TIME, inMain(9, -2)));
    assertThatThrownBy(() -> ScalingStudy.of(List.of(path), false, Progress.NONE))
        .hasMessageContaining("is inconsistent");
    try (CubeFile bad = CubeFile.open(path);
        CubeFile good = CubeFile.open(write(Map.of(TIME, inMain(9, 2))))) {
      Comparison comparison = new Comparison(good, bad, false, Progress.NONE);
      StringBuilder text = new StringBuilder();
      new DiffText(comparison, 10, false).write(text);
      assertThat(text).containsOnlyOnce("inconsistent").contains("B is inconsistent");
      assertThatThrownBy(() -> new Threshold(comparison, 10, OptionalDouble.empty()))
          .hasMessageContaining("cannot judge " + path);
      assertThat(new Stacks(bad, "time", null, null, Progress.NONE).warnings())
          .singleElement()
          .asString()
          .contains("is inconsistent");
      assertThat(new Stacks(good, "time", null, null, Progress.NONE).warnings()).isEmpty();
      assertThat(sum(bad)).anyMatch(remark -> remark.contains("inconsistent in time"));
    }
    try (CubeFile summed = CubeFile.open(directory.resolve("sum.cubex"))) {
      assertThat(report(summed, "time", null, null)).containsOnlyOnce("inconsistent");
    }
  }

  @Test
  void differentCapturedValuesAreNotAdded() throws IOException {
    Path path =
        write(
            Map.of(
                metric("captured_sum", ValueType.DOUBLE, ""),
                new double[][] {{0, 0}, {3, 4}, {100, 200}}));
    try (CubeFile file = CubeFile.open(path)) {
      for (View view : Arrays.asList(null, View.TREE, View.FLAT, View.CALLERS, View.SPREAD)) {
        assertThat(report(file, "captured_sum", view, null))
            .contains("VALUE n", "VALUE bytes")
            .doesNotContain("307.", "97.7%");
      }
      assertThatThrownBy(() -> report(file, "captured_sum", View.THREADS, null))
          .hasMessageContaining("several values");
      assertThat(report(file, "captured_sum", View.SUMMARY, "VALUE n"))
          .contains("Total captured_sum: 7.000");
      assertThatThrownBy(() -> new Stacks(file, "captured_sum", null, null, Progress.NONE))
          .hasMessageContaining("several values");
    }
  }

  @Test
  void theZeroOfAThreadThatNeverCameIsNoMinimum() throws IOException {
    Path path =
        write(
            Map.of(
                metric("visits", ValueType.DOUBLE, "occ"),
                new double[][] {{1, 0}, {1, 1}, {0, 0}},
                metric("least", ValueType.MINDOUBLE, "sec"),
                new double[][] {{5, 0}, {5, 0}, {0, 0}}));
    try (CubeFile file = CubeFile.open(path)) {
      Metric least = file.metric("least").orElseThrow();
      assertThat(report(file, "least", View.SPREAD, null))
          .contains("5.000 0.000 5.000 5.000 1 of 2 main");
      OwnValues own = new OwnValues(file, least, Progress.NONE);
      assertThat(file.callPaths())
          .extracting(each -> own.of(List.of(each)))
          .containsExactly(5.0, 0.0, Double.NaN);
      double[][] swept = new double[3][];
      RowAccess.sweep(file, least, Progress.NONE, (each, row) -> swept[each.id()] = row.clone());
      assertThat(swept[0]).containsExactly(5, Double.NaN);
    }
  }
}
