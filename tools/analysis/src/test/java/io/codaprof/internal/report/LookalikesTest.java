package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Finding.Kind;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs whose numbers look like those of another cause, of which a report must not say too much. */
class LookalikesTest {
  private static final Map<String, String> TWO_CORES = Map.of("Coda::available_processors", "2");

  @TempDir Path directory;

  private List<Kind> kinds(Sketch sketch) throws IOException {
    return sketch.alarms(directory).stream().map(Finding::kind).toList();
  }

  private String summary(Sketch sketch) throws IOException {
    try (CubeFile file = sketch.open(Files.createTempDirectory(directory, "sketch"))) {
      return ReportTest.text(file, View.SUMMARY).replaceAll("\\s+", " ");
    }
  }

  private static Sketch exchanging(String call) {
    return new Sketch(2, 1)
        .attribute("Coda::device", "multicore")
        .time("A.relax", 5)
        .time("A.relax/" + call, 5)
        .estimate("late_sender_time", 5);
  }

  @Test
  void aMovingLoadIsNotCuredBySendingFirst() throws IOException {
    assertThat(summary(exchanging("MPI_Sendrecv")))
        .contains("The late rank changes", "Even shares in each step would")
        .doesNotContain("sending before");
    assertThat(summary(exchanging("MPI_Recv"))).contains("Either the late rank", "sending before");
  }

  private static Sketch withOneWorker(String ofMain) {
    return new Sketch(1, 2)
        .process(0, TWO_CORES)
        .time("PROGRAM", 0)
        .time("PROGRAM/A.rebuild", 6, 0)
        .time("PROGRAM/" + ofMain, 4, 0)
        .time("PROGRAM/THREADS", 0)
        .time("PROGRAM/THREADS/A.force", 0, 4);
  }

  @Test
  void theInitialThreadOfAParallelStreamIsOneOfTheTeam() throws IOException {
    assertThat(withOneWorker("A.force").alarms(directory))
        .singleElement()
        .satisfies(it -> assertThat(it.text()).contains("Serial section", "A.rebuild", "3.000 s"));
    assertThat(kinds(withOneWorker("A.other"))).as("a background thread").isEmpty();
  }

  @Test
  void unevenThreadsExplainTheirIdlingAndWaiting() throws IOException {
    Sketch sketch =
        new Sketch(1, 3)
            .time("PROGRAM", 0)
            .time("PROGRAM/Thread.join", 9, 0, 0)
            .time("PROGRAM/THREADS", 0)
            .time("PROGRAM/THREADS/A.sweep", 0, 3, 9)
            .time("PROGRAM/THREADS/Future.get", 0, 6, 0);
    assertThat(kinds(sketch)).containsExactly(Kind.THREAD_IMBALANCE);
  }

  @Test
  void unevenRanksExplainTheirWaiting() throws IOException {
    Sketch sketch = new Sketch(2, 1).time("A.react", 3, 9).time("A.react/MPI_Waitall", 6, 0);
    assertThat(kinds(sketch)).containsExactly(Kind.RANK_IMBALANCE);
  }

  private static Sketch collecting(double withoutCore) {
    Map<String, String> results = Map.of(MessageTable.PEERS, "0:60:240");
    return new Sketch(3, 1)
        .attribute("Coda::device", "multicore")
        .process(1, results)
        .process(2, results)
        .time("A.main", 0)
        .time("A.main/A.render", 0, 9, 9)
        .estimate("cpu_time", 0, 9 - withoutCore, 9 - withoutCore)
        .estimate("runnable_time", 0, withoutCore, withoutCore)
        .estimate("delay_time", 0, 3, 0)
        .time("A.main/MPI_Waitany", 9, 0, 0);
  }

  @Test
  void aRankThatOnlyCollectsIsNoPeerOfTheWorkers() throws IOException {
    assertThat(summary(collecting(3)))
        .contains("rank 0 serves the others")
        .doesNotContain("extra work", "Uneven ranks");
  }

  @Test
  void spinningCostsOnlyTheCoreThatWorkLacks() throws IOException {
    for (double withoutCore : new double[] {0, 3}) {
      assertThat(collecting(withoutCore).alarms(directory))
          .extracting(Finding::kind, Finding::gain)
          .contains(tuple(Kind.TRAP, withoutCore));
    }
  }

  private static Sketch polling(double between, double inPolls) {
    return new Sketch(2, 1)
        .time("A.main", 0)
        .time("A.main/A.integrate", 10 - between - inPolls, 10)
        .time("A.main/A.finish", between, 0)
        .time("A.main/A.finish/MPI_Test", inPolls, 0);
  }

  @Test
  void aLoopThatPollsDoesNotMakeRanksEfficient() throws IOException {
    assertThat(summary(polling(3, 3))).contains("reach just 70.0%").doesNotContain("lose little");
    assertThat(summary(polling(6, 0.1))).contains("lose little");
  }

  private static Sketch late(double delay, long visits) {
    return new Sketch(2, 1)
        .time("A.main", 0)
        .time("A.main/A.visit", 10 - 2 * delay, 10)
        .visits(100, visits)
        .estimate("cpu_time", 10 - 2 * delay, 10)
        .estimate("delay_time", 0, delay)
        .time("A.main/MPI_Barrier", 2 * delay, 0)
        .estimate("barrier_wait_time", 2 * delay, 0);
  }

  @Test
  void aSmallDelayIsExtraWorkOnlyWithMoreVisits() throws IOException {
    assertThat(summary(late(1, 100)))
        .contains("may be the same work running slower")
        .doesNotContain("extra work");
    assertThat(summary(late(1, 125))).contains("extra work");
    assertThat(summary(late(3, 100))).contains("extra work");
  }

  @Test
  void parsingMayBeTheJobAndItsSavingIsABound() throws IOException {
    Sketch sketch =
        new Sketch(2, 1).time("A.load", 2).time("A.load/?java.lang.Double.parseDouble", 8);
    assertThat(summary(sketch)).contains("may be the program's job", "at most 8.000 s");
  }

  private static Sketch queued(int ranks, double cpu) {
    Sketch sketch = new Sketch(ranks, 1).attribute("Coda::device", "multicore");
    for (int rank = 0; rank < ranks; rank++) {
      sketch.process(rank, TWO_CORES);
    }
    return sketch.time("A.main", 10).estimate("cpu_time", cpu).estimate("runnable_time", 10 - cpu);
  }

  @Test
  void coresThatTheProgramLeavesUnusedAreNotSimplyTooFew() throws IOException {
    assertThat(summary(queued(1, 3))).contains("Yet they used under half");
    assertThat(summary(queued(4, 5))).contains("Too few cores").doesNotContain("Yet they");
  }
}
