package io.codaprof.internal.model.generate;

import static io.codaprof.internal.model.generate.ProfileSketch.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.cube.CubeParameter;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.ExpressionParser;
import io.codaprof.internal.model.language.ModelReader;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldingTest {
  @TempDir Path directory;

  private final ProfileSketch sketch =
      new ProfileSketch(Map.of(ModelMarks.DEFINITION_PREFIX + 0, "snd(n) = n / 8"));

  private Run run(String metric) throws IOException {
    try (CubeFile file = CubeFile.open(sketch.writeTo(directory.resolve(metric)))) {
      return Run.of(
          "run", new TreeMap<>(), file, metric, FoldingRules.plain(Folding.isAnnotated(file)));
    }
  }

  private static FoldedBlock at(Run run, String... steps) {
    return run.program().find(List.of(steps)).orElseThrow();
  }

  @Test
  void unannotatedCalleesFoldIntoTheirBlock() throws IOException {

    int loop = sketch.marked(sketch.call(ROOT, "main", 1), ModelMarks.LOOP, "cg", "${it}", 2, 1);
    sketch.capture(loop, "it", 10, 30);
    int helper = sketch.call(loop, "helper", 4);
    sketch.call(helper, "deeper", 8);
    sketch.marked(helper, ModelMarks.BLOCK, "dot", "", 16, 3);
    sketch.marked(loop, ModelMarks.BLOCK, "dot", "", 32, 5);

    Run run = run("time");

    assertThat(run.definitions()).containsExactly("snd(n) = n / 8");
    assertThat(run.unit()).isEqualTo("sec");
    assertThat(run.program().perExecution()).isEqualTo(63);
    assertThat(run.program().preOrder()).hasSize(3);
    FoldedBlock cg = at(run, "cg");
    assertThat(cg.kind).isEqualTo(FoldedBlock.Kind.LOOP);
    assertThat(cg.expression).isEqualTo("${it}");
    assertThat(cg.parts).isEqualTo(Map.of("helper", 24.0));
    assertThat(cg.capture("it")).contains(new FoldedBlock.Capture(2, 40, 10, 30));
    assertThat(at(run, "cg", "dot").perExecution()).isEqualTo(6);
  }

  @Test
  void otherThreadsAddToCountsButNotToWallTime() throws IOException {
    sketch.call(ROOT, "main", 1);
    sketch.call(sketch.artificial(ROOT, RegionDef.THREADS), "work", 5);

    Run time = run("time");

    assertThat(time.program().perExecution()).isEqualTo(1);
    assertThat(at(time, "THREADS", "work").perExecution()).isEqualTo(5);
    assertThat(run("visits").program().perExecution()).isEqualTo(4);
  }

  @Test
  void callPathsThatDifferInParametersAreOne() throws IOException {
    sketch.call(ROOT, "send", 1, CubeParameter.of("bytes", 8));
    sketch.call(ROOT, "send", 2, CubeParameter.of("bytes", 16));

    assertThat(at(run("time"), "send").perExecution()).isEqualTo(3);
  }

  @Test
  void aFileThatSumsProcessesIsDividedByAllOfThem() throws IOException {
    sketch.definitions.attribute(Attributes.PROCESSES, "8");
    sketch.call(ROOT, "main", 4);

    assertThat(run("time").program().perExecution()).isEqualTo(1);
  }

  @Test
  void aDeepRecursionLosesNothing() throws IOException {
    int path = ROOT;
    for (int depth = 0; depth < 2000; depth++) {
      path = sketch.call(path, "descend", 1);
    }

    assertThat(predicted(run("time"))).isEqualTo(2000);
  }

  @Test
  void aMetricThatIsNoSumIsRefused() {
    assertThatThrownBy(() -> run("captured_min"))
        .hasMessageContaining("no summed metric 'captured_min'. It has time, visits");
  }

  @ParameterizedTest
  @ValueSource(strings = {"blast", "bt-mz", "kripke", "dense-eight-roots", "shuffled-ids"})
  void theModelOfARealFileAddsUpToItsTime(String name) throws IOException {
    try (CubeFile file = CubeFile.open(Prerequisites.shared("cube/files/" + name + ".cubex"))) {
      double total = 0;
      for (CallPath root : file.roots()) {
        total += Arrays.stream(file.inclusive(file.metric("time").orElseThrow(), root)).sum();
      }

      // What ran on other threads adds nothing to the wall time.
      for (CallPath path : file.callPaths()) {
        if (path.region().name().equals("THREADS")) {
          total -= Arrays.stream(file.inclusive(file.metric("time").orElseThrow(), path)).sum();
        }
      }

      assertThat(predicted(Run.of(name, new TreeMap<>(), file, "time", FoldingRules.plain(false))))
          .isCloseTo(total / file.groups().size(), withinPercentage(0.001));
    }
  }

  private static double predicted(Run run) throws IOException {
    String text =
        Generator.generate(List.of(run), "time", points -> new Fitting().fit(points).formula());
    return new Evaluator(ModelReader.parse(text, "model"))
        .valueOf(ExpressionParser.parse("program", "test"), "test");
  }

  @Property(tries = 30, seed = "16")
  void samplingChangesNoModel(@ForAll long seed, @ForAll boolean annotated) throws IOException {
    Path folder = Files.createTempDirectory("folding");
    try {
      assertThat(blocks(seed, annotated, true, folder))
          .isEqualTo(blocks(seed, annotated, false, folder));
    } finally {
      Files.delete(folder);
    }
  }

  /** The blocks of a random program, with or without part of each path's time inferred. */
  private static List<Object> blocks(long seed, boolean annotated, boolean sampled, Path folder)
      throws IOException {
    Random random = new Random(seed);
    ProfileSketch profile = new ProfileSketch();
    List<Integer> callers = new ArrayList<>(List.of(ROOT));
    boolean workers = random.nextBoolean();
    if (workers || sampled) {
      int threads = profile.artificial(ROOT, RegionDef.THREADS);
      if (workers) {
        callers.add(profile.call(threads, "work", 1));
      }
      if (sampled) {
        profile.inferred(profile.inferred(threads, "task", 7), "m0", 2);
      }
    }
    for (int i = 0; i < 10; i++) {
      int caller = callers.get(random.nextInt(callers.size()));
      int part = random.nextInt(4) * (sampled ? 1 : 0);
      int path =
          random.nextBoolean() && annotated
              ? profile.marked(caller, ModelMarks.BLOCK, "m" + i, "", 8 - 2 * part, 3)
              : profile.call(caller, "m" + i, 8 - 2 * part);
      if (part > 0) {
        profile.inferred(profile.inferred(path, "m" + (i + 1), part), "sort", part);
      }
      callers.add(path);
    }
    Path written = profile.writeTo(folder);
    try (CubeFile file = CubeFile.open(written)) {
      return Folding.fold(file, "time", FoldingRules.plain(annotated)).preOrder().stream()
          .<Object>map(block -> List.of(block.context, block.own, block.parts, block.executions))
          .toList();
    } finally {
      Files.delete(written);
    }
  }
}
