package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Findings;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.report.render.View;
import io.codaprof.internal.testing.Command;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("NullAway.Init")
class ReportTest {
  @TempDir Path directory;

  @Test
  void recursionCountsItsOutermostActivationOnly() throws IOException {
    Sketch sketch = new Sketch(1, 1).time("main", 1);
    for (int depth = 1; depth <= 5; depth++) {
      sketch.time("main" + "/p.A.f".repeat(depth), 2);
    }
    try (CubeFile file = sketch.open(directory)) {
      assertThat(csv(file, View.FLAT)).containsPattern("\n10,0.909\\d+,10,0.909\\d+,5,p.A.f,");
      assertThat(csv(file, View.PACKAGES)).containsPattern("\n10,[^\n]*,5,p,true\n");
      assertThat(csv(file, View.CALLERS))
          .containsPattern(
              "\n8,[^\n]*,4,p.A.f,[^\n]*,p.A.f,true\n10,[^\n]*,1,p.A.f,[^\n]*,main,true\n");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void sharesAddUpAndAMeanStatesItsDivisor(int ranks) throws IOException {
    Sketch sketch = new Sketch(ranks, 1).time("main", 1).time("main/a", 9, 1).time("main/b", 2);
    try (CubeFile file = sketch.open(directory)) {
      List<JsonObject> rows = rows(report(file, View.TREE, Optional.empty()));
      assertThat(number(rows.get(0), "inclusive_share")).isEqualTo(1);
      assertThat(sum(rows, "exclusive_share")).isCloseTo(1, within(1e-12));
      assertThat(text(file, View.SUMMARY))
          .contains("summed over " + ranks + " thread")
          .contains(ranks == 1 ? "Busy cores: 1.00 of 8" : "1.80 times the mean of " + ranks);
    }
  }

  @Test
  void aTaskFarmBlamesIdleWorkersAndNotThoseWhoWait() throws IOException {
    Sketch farm =
        new Sketch(2, 4)
            .time("PROGRAM", 0)
            .time("PROGRAM/Future.get", 10, 0, 0, 0)
            .time("PROGRAM/THREADS", 0)
            .time("PROGRAM/THREADS/dispatch", 0)
            .time("PROGRAM/THREADS/dispatch/MPI_Recv", 0, 10, 0, 0, 0, 0, 0, 0)
            .time("PROGRAM/THREADS/task", 0, 0, 2, 2, 0, 2, 2, 2);
    try (CubeFile file = farm.open(directory)) {
      assertThat(text(file, View.SUMMARY))
          .contains("Hot path: PROGRAM > THREADS > task")
          .contains("no work for 80.0% of the run (mean of 5 threads, without 1")
          .doesNotContain("Uneven threads");
      assertThat(findings(file).get(0).text()).startsWith("task costs most");
      assertThat(csv(file, View.IMBALANCE)).doesNotContain("MPI_Recv", "Future.get");
      assertThat(csv(file, View.RANKS)).contains("\n0,4,10,0.4,8,0,4,10,10,0,host\n");
    }
  }

  @Test
  void startUpIsNotCommunication() throws IOException {
    Sketch sketch =
        new Sketch(2, 1).time("main", 0.75).time("main/MPI_Init", 1).time("main/MPI_Recv", 0.25);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(csv(file, View.ACTIVITIES)).contains("2,0.5,startup", "0.5,0.125,mpi");
      assertThat(text(file, View.SUMMARY)).contains("Start-up takes 50.0%");
    }
  }

  @Test
  void visitsTellMoreWorkFromSlowerWork() throws IOException {
    Sketch sketch =
        new Sketch(2, 2)
            .time("main", 0)
            .time("main/more", 1, 1, 1, 5)
            .visits(10, 10, 10, 50)
            .time("main/slower", 4, 4, 1, 1);
    try (CubeFile file = sketch.open(directory)) {
      List<Finding> findings = findings(file);
      assertThat(findings.get(1).text())
          .contains("t1 of rank 1", "more work: 50 visits against a mean of 30");
      assertThat(findings.get(1).locations()).extracting(l -> l.id()).containsExactly(3);
      assertThat(findings.get(2).text()).contains("rank 0 has 8.000 s in slower", "takes longer");
    }
  }

  @Test
  void aRootJoinsAllCallsOfItsRegion() throws IOException {
    Sketch sketch =
        new Sketch(1, 1)
            .time("main", 50)
            .time("main/p.A.f", 1)
            .time("main/p.A.f/g", 2)
            .time("main/h", 50)
            .time("main/h/p.A.f", 3)
            .time("main/h/p.A.f/g", 4);
    try (CubeFile file = sketch.open(directory)) {
      List<JsonObject> rows = rows(report(file, View.TREE, Optional.of("A.f")));
      assertThat(rows).extracting(row -> number(row, "inclusive_share")).containsExactly(1.0, 0.6);
      assertThatThrownBy(() -> Scope.below(file, "a.F")).hasMessageContaining("mean p.A.f?");
    }
  }

  @Test
  void namesCallsThatSpin() throws IOException {
    Sketch sketch = new Sketch(1, 1).time("main", 1).time("main/MPI_Probe", 1);
    try (CubeFile file = sketch.attribute("Coda::device", "niodev").open(directory)) {
      assertThat(text(file, View.SUMMARY)).contains("MPJ trap: MPI_Probe (1.000 s) spins");
    }
  }

  @Test
  void reportsAFileWithoutTimeAndVisitsAndKeepsNamesAsText() throws IOException {
    Sketch sketch = new Sketch(2, 1).time("=1+1", 3, 1).onlyMetric("energy");
    try (CubeFile file = sketch.open(directory)) {
      assertThat(text(file, View.SUMMARY)).contains("Total energy: 4.000").doesNotContain("visits");
      assertThat(csv(file, View.FLAT)).contains("\n4,1,4,1,,'=1+1,");
      assertThat(csv(file, View.SPREAD)).contains("\n2,1,1,3,2,");
      assertThatThrownBy(() -> ReportMetrics.named(file, "time"))
          .isInstanceOf(CubeFileException.class)
          .hasMessageEndingWith("Choose one of: energy");
    }
  }

  @Test
  void everyRealFileFitsOneScreenAndHasEveryView() throws IOException {
    try (var files = Files.list(Prerequisites.shared("cube/files"))) {
      for (Path path : files.toList()) {
        try (CubeFile file = CubeFile.open(path)) {
          for (View view : View.values()) {
            if (Set.of(View.LINES, View.STATES, View.JVM).contains(view)) {
              assertThatThrownBy(() -> text(file, view)).hasMessageContaining("needs samples");
            } else if (view == View.WAITS || view == View.COURSE) {
              assertThatThrownBy(() -> text(file, view))
                  .hasMessageContaining("needs a complete run");
            } else if (view == View.MESSAGES || view == View.SIZES) {
              assertThatThrownBy(() -> text(file, view)).hasMessageContaining("only a run under");
            } else if (view != View.RANKS || ReportMetrics.isTime(ReportMetrics.preferred(file))) {
              assertThat(text(file, view)).as("%s of %s", view, path).doesNotContain("NaN");
            }
          }
          assertThat(text(file, View.SUMMARY).lines())
              .hasSizeLessThan(36)
              .allMatch(line -> line.length() <= 100);
          assertThat(sum(rows(report(file, View.FLAT, Optional.empty())), "exclusive"))
              .isCloseTo(total(file), within(1e-9 * Math.abs(total(file))));
        }
      }
    }
  }

  @Test
  void reportsAFileThatIsLargerThanTheHeap() throws IOException {
    int paths = Integer.getInteger("report.paths", 1000);
    Sketch sketch = new Sketch(1024, 4).time("main", 1);
    for (int i = 1; i < paths; i++) {
      sketch.time("main/f" + i, 1, 1, 1, 2);
    }
    Path file = sketch.write(directory);
    assertThat(Files.size(file)).isGreaterThan(60 << 20);
    String classPath = System.getProperty("java.class.path");
    Command.Result result =
        Command.of(Command.java(), "-Xmx24m", "-cp", classPath, ReportTest.class.getName(), file)
            .run();
    assertThat(result.out()).as(result.all()).contains("summed over 4,096 threads", "More:");
  }

  public static void main(String[] args) throws IOException {
    try (CubeFile file = CubeFile.open(Path.of(args[0]))) {
      System.out.print(text(file, View.SUMMARY));
    }
  }

  private static double total(CubeFile file) throws IOException {
    double total = 0;
    for (var root : file.roots()) {
      total += Totals.sum(file.inclusive(ReportMetrics.preferred(file), root));
    }
    return total;
  }

  static List<Finding> findings(CubeFile file) throws IOException {
    return Findings.of(
        Survey.of(file, ReportMetrics.preferred(file), Scope.all(file), Progress.NONE));
  }

  private static Report report(CubeFile file, View view, Optional<String> root) throws IOException {
    var request =
        new Report.Request(Optional.of(view), Optional.empty(), root, Optional.empty(), List.of());
    return Report.of(file, request, Integer.MAX_VALUE, Progress.NONE);
  }

  static String text(CubeFile file, View view) throws IOException {
    StringWriter out = new StringWriter();
    report(file, view, Optional.empty()).writeText(out, false);
    return out.toString();
  }

  static String csv(CubeFile file, View view) throws IOException {
    StringWriter out = new StringWriter();
    report(file, view, Optional.empty()).writeCsv(out);
    return out.toString();
  }

  private static List<JsonObject> rows(Report report) throws IOException {
    StringWriter out = new StringWriter();
    report.writeJson(out);
    JsonObject json = JsonParser.parseString(out.toString()).getAsJsonObject();
    assertThat(json.get("version").getAsInt()).isEqualTo(1);
    return json.getAsJsonArray("rows").asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  private static double number(JsonObject row, String key) {
    return row.get(key).getAsDouble();
  }

  private static double sum(List<JsonObject> rows, String key) {
    return rows.stream().mapToDouble(row -> number(row, key)).sum();
  }
}
