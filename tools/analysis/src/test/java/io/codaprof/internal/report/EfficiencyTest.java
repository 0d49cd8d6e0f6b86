package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.RunCourse;
import io.codaprof.internal.report.Efficiency.Factors;
import io.codaprof.internal.report.render.View;
import io.codaprof.internal.scaling.ScalingReport;
import io.codaprof.internal.scaling.ScalingStudy;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EfficiencyTest {
  @TempDir Path directory;

  private Path write(Sketch sketch) throws IOException {
    return sketch.write(Files.createTempDirectory(directory, "run"));
  }

  private Efficiency of(Sketch sketch) throws IOException {
    try (CubeFile file = CubeFile.open(write(sketch))) {
      Survey survey =
          Survey.of(file, ReportMetrics.preferred(file), Scope.all(file), Progress.NONE);
      return Efficiency.of(survey).orElseThrow();
    }
  }

  private String text(Sketch sketch, View view) throws IOException {
    try (CubeFile file = CubeFile.open(write(sketch))) {
      return ReportTest.text(file, view);
    }
  }

  private static void assertFactors(Factors found, double balance, double communication) {
    assertThat(found.loadBalance()).isCloseTo(balance, within(1e-9));
    assertThat(found.communication()).isCloseTo(communication, within(1e-9));
    assertThat(found.parallel()).isCloseTo(balance * communication, within(1e-9));
  }

  private static Sketch program(int ranks, int threads) {
    double[] startup = new double[threads];
    startup[0] = 7;
    return new Sketch(ranks, threads).time("PROGRAM", 0).time("PROGRAM/MPI_Init", startup);
  }

  @Test
  void ranksThatTakeTurnsAreNotCalledBalanced() throws IOException {
    Sketch moving = program(2, 1).time("PROGRAM/step", 2).time("PROGRAM/MPI_Barrier", 2);
    assertThat(text(moving, View.SUMMARY))
        .contains("in the 4.000 s after start-up", "ranks    50.0%", "wait for each other in turn")
        .doesNotContain("balanced");
  }

  @Test
  void unevenRanksAreNamed() throws IOException {
    Efficiency it = of(program(2, 1).time("PROGRAM/step", 1, 4).time("PROGRAM/MPI_Recv", 4, 1));
    assertFactors(it.ranks(), 0.625, 0.8);
    assertThat(EfficiencyVerdict.of(it).text()).contains("uneven work", "rank 1");
    assertThat(it.threads().isKnown()).isFalse();
  }

  @Test
  void aWaitingInitialThreadAndADispatcherAreNoWorkers() throws IOException {
    Efficiency it =
        of(
            program(2, 4)
                .time("PROGRAM/Thread.join", 4, 0, 0, 0)
                .time("PROGRAM/THREADS", 0)
                .time("PROGRAM/THREADS/work", 0, 4, 1, 0)
                .time("PROGRAM/THREADS/listen", 0, 0, 0, 0.001)
                .time("PROGRAM/THREADS/listen/MPI_Recv", 0, 0, 0, 3.999));
    assertFactors(it.ranks(), 1, 1);
    assertFactors(it.threads(), 0.625, 1);
    assertThat(EfficiencyVerdict.of(it).problem()).isEqualTo("thread_load_balance");
  }

  @Test
  void workersInMpiHoldTheirRankUp() throws IOException {
    Efficiency it =
        of(
            program(2, 3)
                .time("PROGRAM/Thread.join", 4, 0, 0)
                .time("PROGRAM/THREADS", 0)
                .time("PROGRAM/THREADS/work", 0, 1, 1)
                .time("PROGRAM/THREADS/work/MPI_Recv", 0, 3, 3));
    assertFactors(it.ranks(), 1, 0.25);
    assertFactors(it.threads(), 1, 1);
  }

  @Test
  void aSerialSectionIdlesTheWorkers() throws IOException {
    Efficiency it =
        of(
            program(1, 5)
                .time("PROGRAM/step", 2, 0, 0, 0, 0)
                .time("PROGRAM/Thread.join", 2, 0, 0, 0, 0)
                .time("PROGRAM/THREADS", 0)
                .time("PROGRAM/THREADS/work", 0, 2, 2, 2, 2));
    assertFactors(it.threads(), 0.625, 1);
    assertThat(EfficiencyVerdict.of(it).problem()).isEqualTo("thread_serial");
  }

  @Test
  void inferredPoolWorkersWorkBesideTheInitialThread() throws IOException {
    Efficiency it =
        of(
            program(1, 3)
                .time("PROGRAM/step", 4, 0, 0)
                .time("PROGRAM/THREADS", 0)
                .time("PROGRAM/THREADS/?a.B.sum", 0, 4, 0)
                .time("PROGRAM/THREADS/?a.B.tick", 0, 0, 0.01));
    assertThat(it.threadsPerRank()).isEqualTo(2);
    assertFactors(it.threads(), 1, 1);
  }

  @Test
  void ranksAreComparedOnlyIfPausesLeftThemTheSamePart() throws IOException {
    Map<String, String> paused = Map.of("Coda::paused_seconds", "6");
    Sketch oneHidden =
        program(2, 1).process(1, paused).time("PROGRAM/work", 8, 2).time("PROGRAM/MPI_Barrier", 1);
    assertThat(text(oneHidden, View.SUMMARY))
        .contains("Ranks paused for different times")
        .doesNotContainIgnoringCase("uneven");
    Sketch lateStart =
        program(2, 1)
            .process(1, paused)
            .time("PROGRAM/work", 8, 2)
            .time("PROGRAM/MPI_Barrier", 1, 7);
    assertThat(text(lateStart, View.SUMMARY)).contains("uneven work", "Uneven ranks");
  }

  @Test
  void shortLivedThreadsCountAsThoseThatRanAtOnce() throws IOException {
    double[] join = new double[41];
    join[0] = 4;
    double[] work = new double[41];
    Arrays.fill(work, 1, 41, 0.39);
    Efficiency it =
        of(
            program(1, 41)
                .time("PROGRAM/Thread.join", join)
                .time("PROGRAM/THREADS", 0)
                .time("PROGRAM/THREADS/work", work));
    assertThat(it.threadsPerRank()).isEqualTo(4);
    assertThat(it.threads().parallel()).isCloseTo(0.975, within(1e-9));
    assertThat(it.threads().loadBalance()).isNaN();
  }

  @Test
  void summedThreadsKeepTheirEfficiencyButNotItsFactors() throws IOException {
    Efficiency it =
        of(
            program(2, 1)
                .attribute("Coda::aggregation", "sum")
                .location(0, Map.of("Coda::threads", "3"))
                .location(1, Map.of("Coda::threads", "3"))
                .time("PROGRAM/Thread.join", 4)
                .time("PROGRAM/THREADS", 0)
                .time("PROGRAM/THREADS/work", 5)
                .visits(2));
    assertFactors(it.ranks(), 1, 1);
    assertThat(it.threads().parallel()).isEqualTo(0.625);
    assertThat(it.notes()).singleElement().asString().contains("key or cluster");
  }

  @Test
  void unmeasuredWaitingGivesNoFigures() throws IOException {
    Sketch linked = new Sketch(2, 1).attribute("Coda::agent", "false").time("step", 3);
    assertThat(text(linked, View.SUMMARY)).contains("efficiency is unknown. Waiting was not");
  }

  @Test
  void theCourseHasALineForEachRank() throws IOException {
    RunCourse.Bin work = new RunCourse.Bin(1, 0, 0, 0);
    RunCourse late = new RunCourse(4, List.of(work, new RunCourse.Bin(0, 1, 0, 0)));
    Sketch sketch = program(2, 1).time("PROGRAM/step", 4);
    assertThatThrownBy(() -> text(program(2, 1), View.COURSE))
        .hasMessageContaining("does not hold");
    sketch.process(0, Map.of(RunCourse.ATTRIBUTE, late.encode()));
    sketch.process(1, Map.of(RunCourse.ATTRIBUTE, new RunCourse(4, List.of(work, work)).encode()));
    assertThat(text(sketch, View.COURSE)).contains("mean |#+|", "rank 0 |#.|", "rank 1 |##|");
  }

  @Test
  void workBeforeMpiInitIsStartUpIfTheCourseShowsIt() throws IOException {
    String course = new RunCourse(4, List.of(new RunCourse.Bin(1, 0, 0, 0))).encode();
    Sketch sketch = program(2, 1).time("PROGRAM/read", 3, 0).time("PROGRAM/step", 4);
    sketch.process(0, Map.of(RunCourse.ATTRIBUTE, course));
    sketch.process(1, Map.of(RunCourse.ATTRIBUTE, course));
    Efficiency it = of(sketch);
    assertThat(it.runTime()).isEqualTo(4);
    assertFactors(it.ranks(), 1, 1);
  }

  private Path run(int ranks, double serial, String main) throws IOException {
    return write(
        program(ranks, 1)
            .attribute("Coda::command_line", main)
            .time("PROGRAM/solve", 8.0 / ranks)
            .time("PROGRAM/read", serial));
  }

  @Test
  void scalingRanksWhatDoesNotShrink() throws IOException {
    List<Path> runs = List.of(run(4, 9, "A"), run(1, 2, "A"), run(4, 2, "A"), run(4, 1, "A"));
    StringWriter out = new StringWriter();
    ScalingReport strong = new ScalingReport(ScalingStudy.of(runs, false, Progress.NONE), 9);
    strong.writeCsv(out, false);
    strong.writeCsv(out, true);
    assertThat(out.toString())
        .contains(
            "4,3,4,3,11,2.5,4,0.625,0.625,1,1,1,", "read,PROGRAM > read,computation,1.5,0.375")
        .doesNotContain("solve", "MPI_Init");
    out = new StringWriter();
    new ScalingReport(ScalingStudy.of(runs, true, Progress.NONE), 9).writeText(out);
    assertThat(out.toString()).contains("Weak scaling", "10.00", "None does.");
  }

  @Test
  void scalingRefusesRunsThatDoNotBelongTogether() throws IOException {
    Path one = run(1, 2, "A");
    Map.of(one, "same run", run(2, 2, "B"), "different programs", run(1, 3, "A"), "only 1 rank")
        .forEach(
            (other, cause) ->
                assertThatThrownBy(() -> ScalingStudy.of(List.of(one, other), false, Progress.NONE))
                    .hasMessageContaining(cause));
  }
}
