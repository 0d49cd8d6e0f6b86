package io.codaprof.internal.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.cube.CubeDefinitions;
import io.codaprof.internal.cube.CubeMetric;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.cube.CubeWriter;
import io.codaprof.internal.cube.MetricWriter;
import io.codaprof.internal.cube.RowOrder;
import io.codaprof.internal.cube.SystemTreeWriter;
import io.codaprof.internal.cube.ValueType;
import io.codaprof.internal.testing.Prerequisites;
import io.codaprof.internal.viewer.FileJson.MetricInfo;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SubjectTest {
  static Stream<Path> referenceFiles() throws IOException {
    try (Stream<Path> files = Files.list(Prerequisites.shared("cube/files"))) {
      return files.sorted().toList().stream();
    }
  }

  static CubeFile open(String name) throws IOException {
    return CubeFile.open(Prerequisites.shared("cube/" + name));
  }

  private static void assertClose(double[] actual, double[] expected) {
    assertThat(actual).hasSameSizeAs(expected);
    assertThat(
            IntStream.range(0, actual.length)
                .filter(i -> Double.compare(actual[i], expected[i]) != 0)
                .filter(
                    i -> !(Math.abs(actual[i] - expected[i]) <= 1e-9 * (1 + Math.abs(expected[i]))))
                .mapToObj(i -> i + ": " + actual[i] + " for " + expected[i]))
        .isEmpty();
  }

  private static int index(Subject subject, String name) {
    return subject.model.metrics().stream().map(MetricInfo::name).toList().indexOf(name);
  }

  private static MetricValues values(Subject subject, String name) {
    return Objects.requireNonNull(subject.values.get(index(subject, name)));
  }

  private static double[] below(Subject subject, String metric, int path) throws IOException {
    return values(subject, metric)
        .locations(subject.paths(index(subject, metric), new int[] {path}, new int[0]));
  }

  private static double total(Subject subject, String metric) throws IOException {
    return Arrays.stream(values(subject, metric).totals()).sum();
  }

  @ParameterizedTest
  @MethodSource("referenceFiles")
  void aSingleRowIsThatOfASelectionOfOne(Path path) throws IOException {
    try (CubeFile file = CubeFile.open(path)) {
      Subject subject = Subject.of(file, Progress.NONE);
      for (MetricValues values : subject.values.values()) {
        for (int id = 0; id < Math.min(5, file.callPaths().size()); id++) {
          BitSet one = new BitSet();
          one.set(id);
          assertClose(values.row(id), values.locations(one));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("referenceFiles")
  void subtreesHaveTheReadersValues(Path path) throws IOException {
    try (CubeFile file = CubeFile.open(path)) {
      Subject subject = Subject.of(file, Progress.NONE);
      assertThat(subject.model.json()).isNotEmpty();
      for (Metric metric : file.metrics()) {
        if (metric.problem().isPresent()) {
          assertThat(subject.model.metrics().get(index(subject, metric.name())).problem())
              .isEqualTo(metric.problem().get());
          continue;
        }
        for (int id = 0; id < file.callPaths().size(); id += 1 + id / 4) {
          double[] cells = below(subject, metric.name(), id);
          double[] shown =
              metric.kind() != Metric.Kind.TUPLE
                  ? cells
                  : IntStream.range(0, cells.length / 5)
                      .mapToDouble(i -> cells[5 * i + 3] / cells[5 * i])
                      .toArray();
          assertClose(shown, expected(file, metric, file.callPaths().get(id)));
        }
      }
    }
  }

  /** The reader's values, but for the extremes of threads that never came, which it gives as 0. */
  private static double[] expected(CubeFile file, Metric metric, CallPath top) throws IOException {
    Metric visits = file.metric("visits").orElse(null);
    boolean minimum = metric.kind() == Metric.Kind.MINIMUM;
    if (visits == null || !(minimum || metric.kind() == Metric.Kind.MAXIMUM)) {
      return file.inclusive(metric, top);
    }
    double[] extremes = new double[file.locations().size()];
    Arrays.fill(extremes, Double.NaN);
    for (CallPath path : Trees.preOrder(List.of(top))) {
      double[] row = file.exclusive(metric, path);
      double[] came = file.exclusive(visits, path);
      for (int id = 0; id < row.length; id++) {
        boolean beyond = minimum ? row[id] < extremes[id] : row[id] > extremes[id];
        if ((came[id] > 0 || row[id] != 0) && (beyond || Double.isNaN(extremes[id]))) {
          extremes[id] = row[id];
        }
      }
    }
    return extremes;
  }

  @Test
  void thePartsOfTimeAddUpToIt() throws IOException {
    try (CubeFile file = open("files/kripke.cubex")) {
      Subject subject = Subject.of(file, Progress.NONE);
      int root = file.roots().get(0).id();
      double[] sum = new double[file.locations().size()];
      for (MetricInfo part : subject.model.metrics()) {
        if (part.parent() == index(subject, "time")) {
          RowMerge.SUM.rows(sum, below(subject, part.name(), root));
        }
      }

      assertClose(sum, below(subject, "time", root));
      assertThat(total(subject, "time_mpi")).isPositive().isLessThan(total(subject, "time"));
      assertThat(subject.model.firstMetric()).isEqualTo("time");
      assertThat(subject.model.findings().get(0).text()).contains("costs most");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "series/mm.x10y1z1.r1, series/mm.x100y1z1.r1",
    "files/kripke.cubex, files/bt-mz.cubex"
  })
  void aComparisonLosesNothingOfEitherFile(String first, String second) throws IOException {
    try (CubeFile a = open(first);
        CubeFile b = open(second)) {
      Subject both = Subject.comparing(a, b);
      double before = total(Subject.of(a, Progress.NONE), "time");
      double after = total(Subject.of(b, Progress.NONE), "time");
      double overLocations = 0;
      for (int root : both.model.roots()) {
        overLocations += Arrays.stream(below(both, "time_diff", root)).sum();
      }

      assertClose(
          new double[] {
            total(both, "time_a"), total(both, "time_b"), total(both, "time_diff"), overLocations
          },
          new double[] {before, after, after - before, after - before});
    }
  }

  @Test
  void waitingIsComparedIfBothFilesHaveIt(@TempDir Path directory) throws IOException {
    try (CubeFile a = withWaiting(directory.resolve("a.cubex"), 5);
        CubeFile b = withWaiting(directory.resolve("b.cubex"), 2);
        CubeFile measured = open("files/kripke.cubex")) {
      assertThat(total(Subject.comparing(a, b), "wait_time_diff")).isEqualTo(-3);
      assertThat(index(Subject.comparing(measured, b), "wait_time_diff")).isNegative();
    }
  }

  private static CubeFile withWaiting(Path file, double seconds) throws IOException {
    CubeDefinitions definitions = new CubeDefinitions();
    for (String name : List.of("time", "wait_time")) {
      definitions.addMetric(CubeMetric.of(name, ValueType.DOUBLE, RowOrder.EXCLUSIVE, "sec"));
    }
    int region = definitions.addRegion(CubeRegion.of("MPI_Recv", "mpi", "point2point"));
    definitions.addCallPath(CubeDefinitions.NO_PARENT, region);
    try (CubeWriter writer = CubeWriter.create(file, definitions, 1)) {
      for (int metric = 0; metric < 2; metric++) {
        MetricWriter rows = writer.beginMetric(metric);
        rows.writeDoubles(new double[] {seconds});
        rows.end();
      }
      SystemTreeWriter system = writer.beginSystemTree();
      system.beginNode("machine", "machine");
      system.beginGroup("rank 0", 0, Map.of());
      system.location(0, "main", 0, Map.of());
      system.end();
      system.end();
      writer.commit();
    }
    return CubeFile.open(file);
  }

  @Test
  void anExportThatIsTooLargeWritesNothing() throws IOException {
    try (CubeFile file = open("files/kripke.cubex")) {
      StringWriter page = new StringWriter();

      assertThatThrownBy(
              () -> Export.write(Subject.of(file, Progress.NONE), page, Progress.NONE, 0))
          .hasMessageContaining("coda aggregate");
      assertThat(page.toString()).isEmpty();
    }
  }

  @Test
  void anExportLeavesOutTheMetricsThatDoNotFitAndSaysSo() throws IOException {
    try (CubeFile file = open("files/kripke.cubex")) {
      // Room for time and its parts, which have a row for each call path between them.
      long room = 2L * file.callPaths().size() * file.locations().size() * Double.BYTES;
      Subject subject = Subject.of(file, Progress.NONE);
      StringWriter page = new StringWriter();

      assertThat(Export.write(subject, page, Progress.NONE, room))
          .anyMatch(note -> note.matches(".*leaves out these metrics.*Visits.*"))
          .anyMatch(note -> note.contains("holds no source code"));
      assertThat(page.toString())
          .contains("id=\"coda-metric-" + index(subject, "time") + "\"")
          .doesNotContain("id=\"coda-metric-" + index(subject, "visits") + "\"");
    }
  }

  @Test
  void aTitleStaysText() throws IOException {
    assertThat(new Page().opening("</title><script>&lt;", false))
        .contains("<title>&lt;/title>&lt;script>&amp;lt; ", "connect-src 'none'");
  }
}
