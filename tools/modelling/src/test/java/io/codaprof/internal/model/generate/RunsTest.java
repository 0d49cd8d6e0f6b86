package io.codaprof.internal.model.generate;

import static io.codaprof.internal.model.generate.ProfileSketch.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.language.MeasuredAt;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunsTest {
  @TempDir Path directory;

  private final List<String> warnings = new ArrayList<>();

  private Path plain(String folder) throws IOException {
    ProfileSketch sketch = new ProfileSketch();
    sketch.call(ROOT, "main", 1);
    return sketch.writeTo(directory.resolve(folder));
  }

  private List<Run> load(Path path, String metric) throws IOException {
    Runs runs = Runs.in(path, warnings::add);
    return runs.load(metric, runs.annotated());
  }

  private List<String> names() throws IOException {
    return load(directory, "time").stream().map(Run::name).toList();
  }

  private String model(Path path, String metric) throws IOException {
    Fitting fitting = new Fitting();
    return Generator.generate(load(path, metric), metric, points -> fitting.fit(points).formula());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          app.p4.n100.r1  | app {n=100.0, p=4.0}
          mm.x100y1z1.r12 | mm {x=100.0, y=1.0, z=1.0}
          mm.x0,5,y2.r1   | mm {x=0.5, y=2.0}
          mm.x0.5.y1.25   | mm {x=0.5, y=1.25}
          my.heat2d.np4   | my.heat2d {np=4.0}
          p4.n8           | {n=8.0, p=4.0}
          app.r3.r1       | app {r=3.0}
          app.r2          | app {}
          app.n1e5.r1     | app {n=100000.0}
          app.t2.5E-3p4   | app {p=4.0, t=0.0025}
          app.n1.e5       | app {e=5.0, n=1.0}
          app.n1eps5      | app {eps=5.0, n=1.0}
          app.n10_000     | app {n=10000.0}
          results         | none
          coda-20260101   | none
          app.n100.old    | none
          """)
  void aNameGivesTheParameters(String folder, String expected) {
    assertThat(
            RunName.parse(folder)
                .map(name -> (name.program() + " " + name.parameters()).strip())
                .orElse("none"))
        .isEqualTo(expected);
  }

  @Test
  void whatIsNoRunIsLeftOutWithAWarning() throws IOException {
    Files.writeString(plain("a.n1.r1").resolveSibling("._profile.cubex"), "stray");
    plain("a.n2.r1");
    plain("a.n2.p4.r1");
    plain("old");
    Files.writeString(plain("a.n3.r1"), "damaged");
    Files.createDirectory(directory.resolve("a.n4.r1"));
    Files.writeString(directory.resolve("notes.txt"), "no run");

    assertThat(names()).containsExactly("a.n1.r1", "a.n2.r1");
    assertThat(warnings).hasSize(4).allMatch(warning -> warning.contains("left out"));
    assertThat(String.join("\n", warnings)).contains("old", "a.n2.p4.r1", "a.n3.r1", "a.n4.r1");
  }

  @Test
  void oneRunIsFoundByItsFileItsFolderOrTheFolderAbove() throws IOException {
    Path file = plain("a.n7.r1");
    Files.createDirectory(file.resolveSibling("snapshots"));

    for (Path path : List.of(file, directory.resolve("a.n7.r1"), directory)) {
      List<Run> runs = load(path, "time");
      assertThat(runs).singleElement().extracting(Run::parameters).isEqualTo(Map.of("n", 7.0));
      assertThat(FitWarnings.about(runs))
          .singleElement()
          .asString()
          .contains("No parameter varies");
    }
    assertThat(warnings).isEmpty();
  }

  @Test
  void directoriesThatAreNoSeriesAreRefused() throws IOException {
    assertThatThrownBy(this::names).hasMessageContaining("holds no .cubex");
    plain("before");
    plain("after");
    assertThatThrownBy(this::names).hasMessageContaining("Name the runs like");
    plain("cg.n1");
    plain("sweep.n2");
    assertThatThrownBy(this::names)
        .hasMessageContaining("mixes programs, as in cg.n1 and sweep.n2");
  }

  @Test
  void throttlingIsMentionedOnce() throws IOException {
    for (String folder : List.of("a.n1", "a.n2")) {
      new ProfileSketch(Map.of(Attributes.THROTTLED, "true")).writeTo(directory.resolve(folder));
    }

    assertThat(names()).hasSize(2);
    assertThat(warnings).singleElement().asString().contains("throttled");
  }

  @Test
  void aPartialRunCountsOnlyIfNoneIsWhole() throws IOException {
    ProfileSketch sketch = new ProfileSketch();
    sketch.definitions.attribute(Attributes.PARTIAL, "true");
    sketch.writeTo(directory.resolve("a.n1"));
    assertThat(names()).containsExactly("a.n1");
    plain("a.n2");

    assertThat(names()).containsExactly("a.n2");
    assertThat(warnings).hasSize(2).allMatch(warning -> warning.contains("is partial"));
  }

  @Test
  void annotatedRunsGiveAModelWithoutThePlainOnes() throws IOException {
    for (int n = 1; n <= 3; n++) {
      ProfileSketch sketch = new ProfileSketch();
      int loop = sketch.marked(ROOT, ModelMarks.LOOP, "rows", "", 0, 1);
      sketch.capture(loop, ModelMarks.TRIPS, n * n, n * n);
      sketch.marked(loop, ModelMarks.BLOCK, "cell", "", 13 * n * n, 26 * n * n);
      sketch.writeTo(directory.resolve("a.n" + n));
    }
    plain("a.n4");

    assertThat(model(directory, "time").lines())
        .contains("rows() = rows_trips * (26 * cell())", "rows_trips = n^2", "cell_own = 0.5");
    assertThat(warnings).singleElement().asString().contains("a.n4", "no annotations");
    assertThat(Runs.in(directory, warnings::add).load("time", false)).hasSize(4);
  }

  @Test
  void callPathsAreRankedByGrowthAndAGapIsReported() throws IOException {
    for (int n = 1; n <= 5; n++) {
      ProfileSketch sketch = new ProfileSketch();
      int main = sketch.call(ROOT, "main", 1000);
      sketch.call(main, "erratic", n % 2 == 0 ? 900 : 1);
      sketch.call(main, "\"square\"", 0.001 * n * n);
      if (n != 2) {
        sketch.call(sketch.call(main, "line", 50 * n), "inside", 0);
      }
      sketch.writeTo(directory.resolve("a.n" + n));
    }
    List<Run> runs = load(directory, "time");

    Ranking ranking = Ranking.of(runs, "time", new Fitting());

    assertThat(ranking.entries())
        .map(entry -> entry.path().get(entry.path().size() - 1))
        .containsExactly("\"square\"", "line", "main", "erratic");
    assertThat(FitWarnings.about(runs))
        .containsExactly("main > line is missing from a.n2, so it is fitted to the other runs.");
    StringWriter text = new StringWriter();
    ranking.writeText(2, text);
    assertThat(text.toString()).contains("0.001 * n^2", "2 more call paths");
    StringWriter json = new StringWriter();
    Ranking.writeJson(List.of(ranking), 0, json);
    JsonObject document = JsonParser.parseString(json.toString()).getAsJsonObject();
    JsonObject metric = document.getAsJsonArray("metrics").get(0).getAsJsonObject();
    JsonObject first = metric.getAsJsonArray("call_paths").get(0).getAsJsonObject();
    assertThat(first.getAsJsonArray("path").get(1).getAsString()).isEqualTo("\"square\"");
    assertThat(first.get("growth").getAsString()).isEqualTo("n^2");
  }

  @Test
  void theOperationsOfMatMulAreLinearInX() throws IOException {
    List<Run> runs = load(Prerequisites.shared("cube/series"), "PAPI_FP_OPS");

    Ranking.Entry first = Ranking.of(runs, "PAPI_FP_OPS", new Fitting()).entries().get(0);

    assertThat(first.path()).containsExactly("main", "mat_mul");
    assertThat(first.fit().growth()).isEqualTo("x");
    assertThat(first.fit().error()).isLessThan(0.05);
    assertThat(first.runs()).isEqualTo(9);
    assertThat(warnings).isEmpty();
  }

  @Test
  void theSameRunsGiveTheSameModelWhereverTheyLie() throws IOException {
    Path series = Prerequisites.shared("cube/series");
    List<Path> files = Runs.in(series, warnings::add).files();
    for (int i = files.size() - 1; i >= 0; i--) {
      Path copy = directory.resolve(series.relativize(files.get(i)));
      Files.createDirectories(copy.getParent());
      Files.copy(files.get(i), copy);
    }

    assertThat(model(directory, "time")).isEqualTo(model(series, "time")).contains("mat_mul_own");
  }

  @Test
  void visitsThatOneRunStoppedCountingAreLeftOutOfAll() throws IOException {
    plain("a.n1.r1");
    ProfileSketch large = new ProfileSketch();
    large.uncounted(ROOT, "main", 8192);
    large.writeTo(directory.resolve("a.n2.r1"));
    assertThat(load(directory, "visits"))
        .extracting(run -> run.program().total() - run.program().executions)
        .containsExactly(0.0, 0.0);
    assertThat(warnings).singleElement().asString().contains("main", "lower bounds");
  }

  /** Each run calls rare 100 * n times through hot, which the second stops counting. */
  private void runsWithASplitCallee() throws IOException {
    ProfileSketch small = new ProfileSketch();
    small.visited(small.visited(small.call(ROOT, "main", 1), "hot", 5000), "rare", 100);
    small.writeTo(directory.resolve("a.n1"));
    ProfileSketch large = new ProfileSketch();
    int main = large.call(ROOT, "main", 1);
    large.visited(large.uncounted(main, "hot", 8192), "rare", 164);
    large.visited(main, "rare", 36);
    large.writeTo(directory.resolve("a.n2"));
  }

  @Test
  void visitsThatThrottlingSplitAreModelledAsOneCount() throws IOException {
    runsWithASplitCallee();
    assertThat(load(directory, "visits"))
        .extracting(
            run -> run.program().find(List.of("main", "rare")).map(FoldedBlock::perExecution))
        .containsExactly(Optional.of(100.0), Optional.of(200.0));
    assertThat(warnings).singleElement().asString().contains("count for their callers");
  }

  @Test
  void aModelThatNamesTheThrottledCallerIsCheckedWithAWarning() throws IOException {
    runsWithASplitCallee();
    MeasuredAt rare = new MeasuredAt("rare", MeasuredAt.Kind.PATH, List.of("main", "hot", "rare"));
    assertThat(Runs.in(directory, warnings::add).loadLike("visits", List.of(rare)))
        .allMatch(run -> run.program().find(rare.steps()).isPresent());
    assertThat(warnings).singleElement().asString().contains("split between call paths");
  }

  @Test
  void aLimitOfDepthGetsItsOwnRemedy() throws IOException {
    ProfileSketch deep = new ProfileSketch();
    deep.artificial(deep.uncounted(ROOT, "recurse", 1), RegionDef.COLLAPSE);
    load(deep.writeTo(directory), "visits");
    assertThat(warnings)
        .singleElement()
        .asString()
        .endsWith("To count all, raise CODA_MAX_CALLPATH_DEPTH.");
  }

  @Test
  void functionsOfLikeNamedMethodsSayWhichTheyAre() throws IOException {
    ProfileSketch sketch = new ProfileSketch();
    for (String name : List.of("fluid.Solver.step", "solid.Solver.step", "app.Clock.step")) {
      sketch.call(ROOT, name, 1);
    }
    assertThat(model(sketch.writeTo(directory), "time"))
        .contains(
            "fluid_Solver_step_in_program()",
            "solid_Solver_step_in_program()",
            "\nClock_step_in_program()");
  }
}
