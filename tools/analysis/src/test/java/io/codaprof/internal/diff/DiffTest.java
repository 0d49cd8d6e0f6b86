package io.codaprof.internal.diff;

import static io.codaprof.internal.diff.TestProfile.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.cube.CubeParameter;
import io.codaprof.internal.cube.CubeRegion;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.testing.CubeCheck;
import io.codaprof.internal.testing.Prerequisites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("NullAway.Init")
class DiffTest {
  @TempDir Path directory;
  private final TestProfile a = new TestProfile();
  private final TestProfile b = new TestProfile();
  private final List<CubeFile> opened = new ArrayList<>();

  @AfterEach
  void close() throws IOException {
    for (CubeFile file : opened) {
      file.close();
    }
  }

  private Comparison compare(CubeFile first, CubeFile second, boolean perRank) throws IOException {
    opened.addAll(List.of(first, second));
    return new Comparison(first, second, perRank, Progress.NONE);
  }

  private Comparison compare(int ranksA, int ranksB, boolean perRank) throws IOException {
    return compare(a.open(directory, ranksA), b.open(directory, ranksB), perRank);
  }

  private static String text(Comparison comparison) throws IOException {
    StringBuilder out = new StringBuilder();
    new DiffText(comparison, 10, false).write(out);
    return out.toString().replaceAll(" +", " ");
  }

  private List<String> regressions() throws IOException {
    return new Threshold(compare(1, 1, false), 10, OptionalDouble.empty())
        .regressions.stream().map(found -> PathLabel.of(found.path().representative())).toList();
  }

  private static CubeRegion method(String name, String descriptor) {
    return new CubeRegion(name, name + descriptor, "compiler", "function", "", 1, 2, Map.of());
  }

  @Test
  void pathsMatchByNameAndParametersInAnyOrder() throws IOException {
    a.add(a.add(ROOT, method("solve", "(I)V"), 1, 1), "step", 1, 1, CubeParameter.of("n", 1));
    a.add(ROOT, method("twin", "(I)V"), 1, 1);
    a.add(ROOT, method("twin", "(J)V"), 1, 1);
    b.add(ROOT, method("twin", "(J)V"), 1, 1);
    int solve = b.add(ROOT, method("solve", "(J)V"), 1, 1);
    b.add(solve, "step", 1, 1, CubeParameter.of("n", 2));
    b.add(solve, "step", 1, 1, CubeParameter.of("n", 1));
    b.add(ROOT, "step", 1, 1, CubeParameter.of("n", 1));

    assertThat(compare(1, 1, false).match.paths())
        .map(p -> PathLabel.of(p.representative()) + " " + p.a().size() + p.b().size())
        .containsExactly(
            "PROGRAM 11",
            "solve 11",
            "step [n=1] 11",
            "step [n=2] 01",
            "twin 10",
            "twin 11",
            "step [n=1] 01");
  }

  @Test
  void visitsBelowTheDepthLimitAreNotBlamedOnThrottling() throws IOException {
    a.add(ROOT, "solve", 2, 4);
    Map<String, String> marks = Map.of("Coda::visits_exact", "false");
    CubeRegion deep = new CubeRegion("deep", "deep", "compiler", "function", "", -1, -1, marks);
    b.add(b.add(ROOT, deep, 1, 1), CubeRegion.of("COLLAPSE", "measurement", "artificial"), 1, 1);

    assertThat(text(compare(1, 1, false)))
        .contains("lower bounds", "raise CODA_MAX_CALLPATH_DEPTH")
        .doesNotContainIgnoringCase("throttl");
  }

  @Test
  void theTextStatesItsBasisAndWhatIsOneSidedOrInexact() throws IOException {
    a.add(ROOT, "solve", 2, 4);
    a.add(a.add(ROOT, "old\u009b", 1, 1), "below", 0.5, 1);
    b.add(b.add(ROOT, "solve", 1, 1), TestProfile.throttled("dot"), 0.25, 8);

    assertThat(text(compare(1, 3, false)))
        .contains("sum over all threads: 3.500 s in A, 7.500 s in B (+114.3%)", "--per-rank")
        .contains("2.000 6.000 +4.000 +200.0% 4 6 PROGRAM > solve\n")
        .contains("Only in A: 2 call paths", "1.500 1 PROGRAM > old\ufffd\n")
        .contains("Only in B: 1 call path", "~48 PROGRAM > solve > dot", "CODA_THROTTLE=off");
    assertThat(text(compare(1, 3, true))).contains("mean per rank", "3.500 s in A, 2.500 s in B");
  }

  @Test
  void lowerBoundsAreNotSubtracted() throws IOException {
    a.add(ROOT, TestProfile.throttled("dot"), 1, 8192);
    b.add(ROOT, "dot", 1, 50_000);
    Comparison comparison = compare(1, 1, false);
    assertThat(text(comparison)).contains("No call path differs");
    Path target = directory.resolve("diff.cubex");
    new DiffFile(comparison).write(target, Progress.NONE);
    assertThat(CubeCheck.dump(target)).isNotEmpty().allMatch(cell -> cell.value() == 0);
  }

  @Test
  void aCallerKeepsAPackageThatEitherFileNeeds() throws IOException {
    a.add(ROOT, "solid.Solver.step", 1, 1);
    b.add(b.add(ROOT, "fluid.Solver.step", 1, 1), "spin", 1, 1);
    assertThat(text(compare(1, 1, false))).contains("fluid.Solver.step > spin");
  }

  @Test
  void theDeepestSlowerPathFails() throws IOException {
    a.add(a.add(ROOT, "main", 1, 1), "solve", 5, 1);
    b.add(b.add(ROOT, "main", 1, 1), "solve", 7, 1);
    assertThat(regressions()).containsExactly("solve");
  }

  @Test
  void newWorkFailsThroughItsCaller() throws IOException {
    a.add(ROOT, "main", 1, 1);
    b.add(b.add(ROOT, "main", 1, 1), "extra", 1, 1);
    assertThat(regressions()).containsExactly("main");
  }

  @Test
  void noiseRenamingStartUpAndThrottlingPass() throws IOException {
    CubeRegion init = CubeRegion.of("MPI_Init", "mpi", "function");
    a.add(ROOT, "tiny", 0.001, 1);
    b.add(ROOT, "tiny", 0.09, 1);
    a.add(ROOT, "before", 10, 1);
    b.add(ROOT, "after", 10, 1);
    a.add(ROOT, init, 1, 1);
    b.add(ROOT, init, 9, 1);
    a.add(a.add(ROOT, "loop", 3, 1), TestProfile.throttled("dot"), 0.1, 1);
    b.add(b.add(ROOT, "loop", 0.1, 1), "dot", 3, 1);
    assertThat(regressions()).isEmpty();
  }

  @Test
  void otherThreadsDoNotCountAgainstAPrediction() throws IOException {
    a.add(ROOT, "solve", 1, 1);
    b.add(ROOT, "solve", 1, 1);
    b.add(b.add(ROOT, "THREADS", 0, 1), "idle", 500, 1);
    a.markAsPrediction();
    assertThat(regressions()).isEmpty();
  }

  @Test
  void otherThreadsDoNotHideASlowerPrediction() throws IOException {
    a.add(ROOT, "solve", 1, 1);
    a.add(a.add(ROOT, "THREADS", 0, 1), "idle", 500, 1);
    b.add(b.add(ROOT, "solve", 1, 1), "extra", 1, 1);
    b.markAsPrediction();
    assertThat(regressions()).containsExactly("solve");
  }

  @Test
  void theFileHoldsSignedDifferencesForEachRank() throws IOException {
    a.add(ROOT, "solve", 2, 5);
    b.add(ROOT, "extra", 0.5, 1);
    b.add(ROOT, "solve", 1, 2);
    Path target = directory.resolve("diff.cubex");
    new DiffFile(compare(2, 2, false)).write(target, Progress.NONE);

    CubeCheck.assertValid(target);
    assertThat(CubeCheck.dump(target))
        .filteredOn(cell -> cell.rank() == 1 && cell.value() != 0)
        .map(cell -> cell.metric() + " " + cell.belowRoot() + " " + cell.value())
        .containsExactlyInAnyOrder(
            "time_diff solve -2.0",
            "time_diff extra 1.0",
            "visits_diff solve -6.0",
            "visits_diff extra 2.0");
  }

  @ParameterizedTest
  @CsvSource({
    "bt-mz.cubex, cube3-profile.cube, false",
    "kripke.cubex, blast.cubex, true",
    "bt-mz.cubex, bt-mz.cubex, false"
  })
  void filesOfOtherToolsKeepTheirTotals(String first, String second, boolean perRank)
      throws IOException {
    Path files = Prerequisites.shared("cube/files");
    Comparison comparison =
        compare(CubeFile.open(files.resolve(first)), CubeFile.open(files.resolve(second)), perRank);
    Path target = directory.resolve("diff.cubex");
    new DiffFile(comparison).write(target, Progress.NONE);

    CubeCheck.assertValid(target);
    try (CubeFile diff = CubeFile.open(target)) {
      double[] sums =
          PathSums.exclusive(
              diff, PathSums.summable(diff, "time_diff"), diff.locations(), Progress.NONE);
      assertThat(Arrays.stream(sums).sum())
          .isCloseTo(comparison.b.totalTime - comparison.a.totalTime, within(1e-6));
    }
    assertThat(text(comparison).contains("No call path differs")).isEqualTo(first.equals(second));
  }

  private void assertNoChange() throws IOException {
    Comparison comparison = compare(1, 1, false);
    assertThat(text(comparison)).contains("No call path differs").doesNotContain("Only in");
    assertThat(regressions()).isEmpty();
  }

  @Test
  void samplingNoiseIsNoChange() throws IOException {
    int main = a.add(ROOT, "main", 1, 1);
    a.inferred(a.inferred(main, "solve", 1.5), "sort", 0.25);
    a.inferred(main, "rare", 0.03125);
    a.inferred(a.threads(), "task", 1);
    b.inferred(b.inferred(b.add(ROOT, "main", 0.65625, 1), "solve", 1.75), "sort", 0.375);
    b.inferred(b.threads(), "task", 1.25);
    assertNoChange();
  }

  @Test
  void aMoveFromMeasuredToInferredIsNoChange() throws IOException {
    int main = a.add(ROOT, "main", 1, 1);
    a.add(main, "solve(int)", 4, 1000);
    a.inferred(a.add(main, "filtered", 1.5, 1000), "sort", 0.5);
    main = b.add(ROOT, "main", 1.125, 1);
    b.add(main, TestProfile.throttled("solve(int)"), 0.125, 10);
    b.inferred(main, "solve", 3.75);
    b.inferred(
        b.inferred(b.inferred(main, "java.util.List.forEach", 0), "filtered", 1.5), "sort", 0.5);

    assertNoChange();
  }

  @Test
  void aSampledRunEqualsAnUnsampledOne() throws IOException {
    a.add(a.add(ROOT, "main", 5, 1), TestProfile.throttled("solve"), 0.125, 10);
    int main = b.add(ROOT, "main", 1, 1);
    b.add(main, TestProfile.throttled("solve"), 0.125, 10);
    b.inferred(b.inferred(b.inferred(main, "forEach", 0), "solve", 3), "sort", 1);
    b.inferred(b.threads(), "task", 8);
    assertNoChange();
  }

  @Test
  void aRealChangeInAnInferredMethodShowsAndFails() throws IOException {
    for (TestProfile side : List.of(a, b)) {
      int main = side.add(ROOT, "main", side == a ? 1 : 0.875, 1);
      side.add(main, TestProfile.throttled("solve"), 0.125, 10);
      side.inferred(main, "solve", side == a ? 2 : 4);
      side.inferred(main, "steady", side == a ? 3 : 3.25);
      side.inferred(side.threads(), "task", side == a ? 1 : 2);
    }
    assertThat(text(compare(1, 1, false)))
        .contains("~2.125 ~4.125 +2.000", "~1.000 ~2.000 +1.000")
        .doesNotContain("steady", "> main\n");
    assertThat(regressions()).containsExactly("solve", "task");
  }

  @Test
  void visitsThatThrottlingSplitAreNotSubtracted() throws IOException {
    for (TestProfile side : List.of(a, b)) {
      int early = side == a ? 80 : 90;
      side.add(side.add(ROOT, TestProfile.throttled("dot"), 1, 8192), "rare", 1, early);
      side.add(ROOT, "rare", 1, 1000 - early);
    }
    assertThat(text(compare(1, 1, false))).contains("No call path differs");
  }
}
