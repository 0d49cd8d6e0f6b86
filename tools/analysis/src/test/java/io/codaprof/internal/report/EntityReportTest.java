package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.report.render.Report;
import io.codaprof.internal.report.render.View;
import io.codaprof.internal.scoring.Proposal;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("NullAway.Init")
class EntityReportTest {
  @TempDir Path directory;

  /** 200 s in all. A patch lies in a task, once in itself and once in another patch. */
  private CubeFile tasks() throws IOException {
    return new Sketch(1, 1)
        .time("main", 10)
        .time("main/@step task=solve", 2)
        .visits(3)
        .time("main/@step task=solve/@tile patch=1", 4)
        .visits(5)
        .time("main/@step task=solve/@tile patch=1/kernel", 60)
        .time("main/@step task=solve/@tile patch=1/@tile patch=1", 16)
        .time("main/@step task=solve/@tile patch=1/@tile patch=2", 8)
        .time("main/@step task=solve/ENTITY_OVERFLOW", 20)
        .visits(7)
        .time("main/@step task=write", 30)
        .time("main/@step task=write/@tile patch=1", 50)
        .open(directory);
  }

  @Test
  void nestedEntitiesCountOnce() throws IOException {
    try (CubeFile file = tasks()) {
      assertThat(csv(by(file, 99, "patch")))
          .containsExactly(
              "patch,kind,value,share,visits",
              "1,value,130,0.65,6",
              "2,value,8,0.04,1",
              ",rest,42,0.21,",
              ",overflow,20,0.1,7");
      assertThat(csv(by(file, 99, "task"))).contains("solve,value,110,0.55,3", ",rest,10,0.05,");
      assertThat(csv(by(file, 99, "entity")))
          .contains("tile,value,138,0.69,6", ",overflow,20,0.1,7");
      assertThat(csv(by(file, 99, "step"))).contains("task=write,value,80,0.4,1");
    }
  }

  @Test
  void attributesNestInEitherOrder() throws IOException {
    try (CubeFile file = tasks()) {
      assertThat(text(by(file, 99, "task,patch")))
          .containsPattern("110.000 +55.0% +3  solve\n +80.000 +40.0% +5    1\n")
          .contains("7    (overflow)\n")
          .endsWith("-  (none)\n");
      assertThat(csv(by(file, 99, "patch", "task"))).contains("1,write,value,50,0.25,1");
      StringWriter out = new StringWriter();
      by(file, 99, "task,patch").writeJson(out);
      JsonObject json = JsonParser.parseString(out.toString()).getAsJsonObject();
      assertThat(
              json.getAsJsonArray("rows").asList().stream()
                  .mapToDouble(row -> row.getAsJsonObject().get("value").getAsDouble())
                  .sum())
          .isEqualTo(json.get("total").getAsDouble())
          .isEqualTo(200);
    }
  }

  @Test
  void topKeepsTheRestAndTheOverflow() throws IOException {
    try (CubeFile file = tasks()) {
      assertThat(text(by(file, 1, "patch"))).contains("(none)", "(overflow)", "1 more row;");
    }
  }

  @Test
  void aRootInheritsTheEntitiesAboveIt() throws IOException {
    try (CubeFile file = tasks()) {
      var request =
          new Report.Request(
              Optional.empty(),
              Optional.empty(),
              Optional.of("kernel"),
              Optional.empty(),
              List.of("task"));
      assertThat(csv(Report.of(file, request, 99, Progress.NONE))).endsWith("solve,value,60,1,");
    }
  }

  @Test
  void anUnknownAttributeListsTheKnown() throws IOException {
    try (CubeFile file = tasks()) {
      assertThatThrownBy(() -> by(file, 99, "task,face"))
          .isInstanceOf(CubeFileException.class)
          .hasMessageEndingWith("'face'. Choose from: task, patch, step, tile, entity");
    }
  }

  @Test
  void plainParametersAndEventsGroupToo() throws IOException {
    Sketch sketch = new Sketch(1, 1).onlyMetric("sde:::Lib::wait").time("main", 1);
    try (CubeFile file = sketch.time("main/solve value==1+1", 3).open(directory)) {
      assertThat(csv(by(file, 99, "value")))
          .startsWith("by_value,kind,value,share,visits", "'=1+1,value,3,0.75,");
      assertThat(ReportTest.text(file, View.SUMMARY)).contains("Events: sde:::Lib::wait 4.000 s");
    }
  }

  @Test
  void anEventThatCountsHasNoDecimals() throws IOException {
    Sketch sketch = new Sketch(1, 1).onlyMetric("sde:::Lib::steals").unit("occ");
    try (CubeFile file =
        sketch
            .time("main", 0.5)
            .time("main/@face id=1", 1200)
            .time("main/f", 0.5)
            .open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY)).contains("Events: sde:::Lib::steals 1,201\n");
      assertThat(ReportTest.text(file, View.FLAT)).contains(" 1,200 ", " 0.500 ");
    }
  }

  @Test
  void theSummaryNamesAttributesAndTheOverflow() throws IOException {
    try (CubeFile file = tasks()) {
      assertThat(ReportTest.text(file, View.SUMMARY))
          .contains("--by task, patch, step, tile, entity", "ENTITY_OVERFLOW holds 20.000 s");
    }
  }

  @Test
  void ranksWithDifferentEntitiesAreComparedByTheirSums() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("main", 0)
            .time("main/@face id=0", 0)
            .time("main/@face id=0/even", 8, 0)
            .time("main/@face id=0/uneven", 3, 0)
            .time("main/@face id=1", 0)
            .time("main/@face id=1/even", 0, 8)
            .time("main/@face id=1/uneven", 0, 1);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY)).contains("3.000 s in uneven, 1.50 times");
      assertThat(ReportTest.csv(file, View.IMBALANCE)).doesNotContain(",even");
    }
  }

  @Test
  void theHotPathLeadsToWorkThatEntitiesSplit() throws IOException {
    Sketch sketch =
        new Sketch(1, 1).time("main", 5).time("main/@face id=0", 3).time("main/@face id=1", 4);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.HOT_PATH)).endsWith("face {id=1}\n");
    }
  }

  @Property(tries = 30, seed = "9")
  void eachCallPathCountsOnceForItsInnermostValue(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> names =
        List.of("f", "@e a=0", "@e a=1", "@e b=0", "@e a=1 b=1", "ENTITY_OVERFLOW");
    List<String> paths = new ArrayList<>(List.of("@e a=0 b=0"));
    Sketch sketch = new Sketch(1, 1).time(paths.get(0), 1);
    for (int i = 0; i < 40; i++) {
      String path =
          paths.get(random.nextInt(paths.size())) + "/" + names.get(random.nextInt(names.size()));
      if (!paths.contains(path)) {
        paths.add(path);
        sketch.time(path, 1);
      }
    }
    Map<String, Integer> expected = new HashMap<>();
    for (String path : paths) {
      String key =
          path.charAt(path.lastIndexOf("b=") + 2) + "," + path.charAt(path.lastIndexOf("a=") + 2);
      expected.merge(key, 1, Integer::sum);
    }
    Path folder = Files.createTempDirectory("entities");
    try (CubeFile file = sketch.open(folder)) {
      assertThat(
              csv(by(file, 99, "b,a")).stream()
                  .skip(1)
                  .map(row -> row.replaceFirst("(,[^,]*){2}$", "")))
          .containsExactlyInAnyOrderElementsOf(
              expected.entrySet().stream()
                  .map(each -> each.getKey() + ",value," + each.getValue())
                  .toList());
    } finally {
      Files.deleteIfExists(folder.resolve("profile.cubex"));
      Files.delete(folder);
    }
  }

  @Test
  void carriedTasksAreTheWorkersWork() throws IOException {
    Sketch sketch =
        new Sketch(1, 3)
            .time("PROGRAM", 0)
            // What subtracting callees from inclusive times leaves on a borrowed call path.
            .time("PROGRAM/solve", 4, 1e-15, 1e-15)
            .visits(1, 0, 0)
            .time("PROGRAM/solve/Future.get", 5, 0, 0)
            .time("PROGRAM/solve/ASYNC", 0)
            .time("PROGRAM/solve/ASYNC/task", 1, 9, 9)
            .time("PROGRAM/THREADS", 0);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY))
          .contains("Wall time 10.000 s")
          .doesNotContain("Idle workers", "in solve");
    }
  }

  @Test
  void aSumOfThreadsKeepsCarriedTasksOutOfTheWallTime() throws IOException {
    Sketch sketch =
        new Sketch(1, 1)
            .location(0, Map.of("Coda::threads", "3"))
            .time("PROGRAM", 10)
            .time("PROGRAM/ASYNC", 18)
            .time("PROGRAM/THREADS", 0);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY))
          .contains("Wall time 10.000 s")
          .doesNotContain("Idle workers");
    }
  }

  @Test
  void aFilterSparesEntitiesAndSamplesAndSeesThroughTasks() throws IOException {
    Sketch sketch =
        new Sketch(1, 1)
            .time("main", 1)
            .time("main/@face id=0", 1e-3)
            .visits(1_000_000)
            .time("main/SAMPLE", 0)
            .visits(1_000_000)
            .time("main/submit", 1e-3)
            .visits(1_000_000)
            .time("main/submit/ASYNC", 100);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(new Proposal(file, new Proposal.Criteria(1000, 1e-6, 0), Progress.NONE).names())
          .containsExactly("submit");
      Survey visits =
          Survey.of(file, ReportMetrics.named(file, "visits"), Scope.all(file), Progress.NONE);
      assertThat(visits.totals().whole()).isEqualTo(2_000_002);
    }
  }

  private static Report by(CubeFile file, int rows, String... words) throws IOException {
    var request =
        new Report.Request(
            Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), List.of(words));
    return Report.of(file, request, rows, Progress.NONE);
  }

  private static String text(Report report) throws IOException {
    StringWriter out = new StringWriter();
    report.writeText(out, false);
    return out.toString();
  }

  private static List<String> csv(Report report) throws IOException {
    StringWriter out = new StringWriter();
    report.writeCsv(out);
    return out.toString().lines().toList();
  }
}
