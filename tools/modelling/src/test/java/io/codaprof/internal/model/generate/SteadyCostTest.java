package io.codaprof.internal.model.generate;

import static io.codaprof.internal.model.generate.ProfileSketch.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.language.Definition;
import io.codaprof.internal.model.language.Evaluator;
import io.codaprof.internal.model.language.ExpressionParser;
import io.codaprof.internal.model.language.ModelReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Series as short runs of real programs give them. */
class SteadyCostTest {
  @TempDir Path directory;
  private String model = "";

  private void generate(BiConsumer<ProfileSketch, Integer> program) throws IOException {
    for (int n = 1; n <= 5; n++) {
      for (int repetition = 1; repetition <= 3; repetition++) {
        ProfileSketch sketch = new ProfileSketch();
        program.accept(sketch, n);
        sketch.writeTo(directory.resolve("a.n" + n + ".r" + repetition));
      }
    }
    List<Run> runs = Runs.in(directory, warning -> {}).load("time", false);
    model = Generator.generate(runs, "time", points -> new Fitting().fit(points).formula());
  }

  private void assertPredicts(String function, int n, double truth, double percent)
      throws IOException {
    Evaluator evaluator =
        new Evaluator(ModelReader.parse(model, "model").with(List.of(Definition.of("n", n, ""))));
    assertThat(evaluator.valueOf(ExpressionParser.parse(function, ""), ""))
        .isCloseTo(truth, withinPercentage(percent));
  }

  @Test
  void startUpAndWarmUpAreTermsThatDoNotGrowWithTheRun() throws IOException {
    generate(
        (sketch, n) -> {
          int main = sketch.call(ROOT, "main", 0);
          sketch.call(main, "MPI_Init", 0.3);
          double interpreted = Math.min(0.02 * n, 0.08);
          int solve = sketch.call(main, "solve", 0.01 * n * n + 0.9 * interpreted);
          sketch.withMarks(
              solve,
              "class loading",
              0.05,
              Map.of("Coda::inferred", "true", "Coda::cause", "class_loading"));
          sketch.interpreted(solve, interpreted);
        });

    assertPredicts("start_up", 50, 0.35, 1);
    assertPredicts("JIT_warm_up", 50, 0.072, 25);
    assertPredicts("solve", 50, 25, 1);
    Runs runs = Runs.in(directory, warning -> {});
    assertThat(
            runs.loadLike("time", ModelReader.parse(model, "").sources()).get(0).program().children)
        .containsKey(WarmUp.JIT);
    assertThat(runs.loadLike("time", List.of()).get(0).program().children).isEmpty();
  }

  @Test
  void aMethodThatIsNeverCompiledIsASteadyCost() throws IOException {
    generate((sketch, n) -> sketch.interpreted(sketch.call(ROOT, "huge", 0.05 * n), 0.05 * n));

    assertPredicts("program", 100, 5, 1);
  }

  @Test
  void aMethodThatOnlyLongRunsThrottleCountsForItsCaller() throws IOException {
    generate(
        (sketch, n) -> {
          int solve = sketch.call(ROOT, "solve", n > 3 ? n - 0.5 : 0);
          sketch.withMarks(
              solve, "get", n > 3 ? 0.5 : n, n > 3 ? Map.of("Coda::throttled", "true") : Map.of());
        });

    assertPredicts("program", 100, 100, 0.1);
  }

  @Test
  void aPathCountsOnlyAtTheSizesThatTakeIt() throws IOException {
    generate((sketch, n) -> sketch.call(ROOT, n < 3 ? "direct" : "iterative", n < 3 ? n * n : n));

    assertPredicts("program", 100, 100, 0.1);
    assertPredicts("program", 2, 4, 40);
  }

  @Test
  void smallNoisyPathsAreFittedAsASumButOneThatGrowsIsNot() throws IOException {
    Random random = new Random(1);
    generate(
        (sketch, n) -> {
          int main = sketch.call(ROOT, "main", 10);
          sketch.call(main, "cubic", 1e-4 * n * n * n);
          for (int i = 0; i < 200; i++) {
            sketch.call(main, "m" + i, 0.002 * Math.exp(random.nextGaussian() - 0.5));
          }
        });

    assertPredicts("small_paths", 50, 0.4, 15);
    assertPredicts("program", 50, 10 + 12.5 + 0.4, 2);
  }

  @Test
  void waitingThatMovesBetweenCallsIsFittedAsASum() throws IOException {
    Random random = new Random(1);
    generate(
        (sketch, n) -> {
          double share = random.nextDouble();
          sketch.call(ROOT, "MPI_Recv", n * share);
          sketch.call(ROOT, "MPI_Barrier", n * (1 - share));
        });

    assertPredicts("program", 50, 50, 1);
  }
}
