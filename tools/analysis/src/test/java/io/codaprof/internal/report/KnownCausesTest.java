package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.aggregate.FileAggregation;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.KeptProcesses;
import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Finding.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Causes, their cures and what only resembles them, in profiles whose savings are known exactly.
 */
class KnownCausesTest {
  @TempDir Path directory;

  private Path write(Sketch sketch) throws IOException {
    return sketch.write(Files.createTempDirectory(directory, "sketch"));
  }

  private static List<Finding> alarms(Path profile) throws IOException {
    try (CubeFile file = CubeFile.open(profile)) {
      return ReportTest.findings(file).stream()
          .filter(each -> each.kind() != Kind.CAVEAT && each.kind() != Kind.COSTLIEST_REGION)
          .toList();
    }
  }

  private List<Kind> kinds(Sketch sketch) throws IOException {
    return alarms(write(sketch)).stream().map(Finding::kind).toList();
  }

  private void assertFirst(Sketch sketch, Kind kind, double saving, String... words)
      throws IOException {
    Finding first = alarms(write(sketch)).get(0);
    assertThat(first.kind()).as(first.text()).isEqualTo(kind);
    assertThat(first.text()).contains(words);
    assertThat(first.gain()).isCloseTo(saving, within(1e-6));
  }

  /** The initial thread waits so long for two workers. */
  private static Sketch team(double seconds) {
    return new Sketch(1, 3)
        .time("PROGRAM", 0)
        .time("PROGRAM/Future.get", seconds, 0, 0)
        .time("PROGRAM/THREADS", 0);
  }

  private static Sketch triangle(double first, double second) {
    double longest = Math.max(first, second);
    return new Sketch(2, 1)
        .time("A.main", 0)
        .time("A.main/A.pairs", first, second)
        .visits(20)
        .time("A.main/MPI_Allreduce", longest - first, longest - second);
  }

  @Test
  void staticImbalanceIsShownByTheTimeOfAVisit() throws IOException {
    assertFirst(
        triangle(2, 6), Kind.RANK_IMBALANCE, 2, "rank 1", "300.00 ms against a mean of 200.00 ms");
    assertThat(kinds(triangle(4, 4))).isEmpty();
  }

  @Test
  void movingImbalanceIsNotBlamedOnTheLargerMethod() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("A.main", 0)
            .time("A.main/A.refine", 2)
            .estimate("delay_time", 1)
            .time("A.main/A.solve", 6)
            .time("A.main/MPI_Allreduce", 2)
            .estimate("collective_wait_time", 2);
    assertFirst(sketch, Kind.WAIT_CAUSE, 2, "A.refine");
  }

  private static Sketch helping(double main, double worker) {
    return new Sketch(1, 3)
        .time("PROGRAM", 0)
        .time("PROGRAM/A.shade", main, 0, 0)
        .time("PROGRAM/Future.get", Math.max(0, worker - main), 0, 0)
        .time("PROGRAM/THREADS", 0)
        .time("PROGRAM/THREADS/A.shade", 0, worker, worker);
  }

  @Test
  void theMainThreadIsComparedWithWorkersOnAnotherCallPath() throws IOException {
    assertFirst(helping(8, 2), Kind.THREAD_IMBALANCE, 4, "t0 of rank 0", "A.shade");
    assertThat(kinds(helping(4, 4))).isEmpty();
    assertThat(kinds(helping(0.1, 4))).doesNotContain(Kind.THREAD_IMBALANCE);
  }

  private static Sketch queue(long fast, long slow) {
    return team(8).time("PROGRAM/THREADS/A.item", 0, 8, 8).visits(0, fast, slow);
  }

  @Test
  void aSlowWorkerHasEqualTotals() throws IOException {
    assertFirst(queue(80, 20), Kind.SLOW_WORKER, 3, "t2 of rank 0", "400.00 ms", "4.00 times");
    assertThat(kinds(queue(52, 48))).isEmpty();
    assertThat(kinds(queue(12, 3))).as("a few large items").isEmpty();
  }

  @Test
  void workersAreComparedWhateverTaskLedThemToTheRegion() throws IOException {
    assertFirst(twoTasks(8, 0, 80, 20), Kind.SLOW_WORKER, 3, "t2 of rank 0", "A.item");
    assertThat(kinds(twoTasks(6, 2, 60, 60))).isEmpty();
  }

  /**
   * Each worker has so many seconds and visits in its usual task, and so many seconds in the other.
   */
  private static Sketch twoTasks(double usual, double other, long ofFirst, long ofSecond) {
    return team(9)
        .time("PROGRAM/THREADS/A.left", 0)
        .time("PROGRAM/THREADS/A.left/A.item", 0, usual, other)
        .visits(0, ofFirst, (long) (10 * other))
        .time("PROGRAM/THREADS/A.right", 0)
        .time("PROGRAM/THREADS/A.right/A.item", 0, other, usual)
        .visits(0, (long) (10 * other), ofSecond);
  }

  @Test
  void aMasterThatOnlyHandsOutWorkIsNoPeer() throws IOException {
    for (String sent : List.of("1:100:800 2:100:800", "1:1:8 2:1:8")) {
      Sketch farm =
          new Sketch(3, 1)
              .process(0, Map.of(MessageTable.PEERS, sent))
              .time("A.main", 0)
              .time("A.main/A.solve", 0, 6, 6)
              .time("A.main/MPI_Recv", 6, 0, 0);
      assertThat(kinds(farm).isEmpty()).isEqualTo(sent.startsWith("1:100"));
    }
  }

  @Test
  void aSlowWorkerOutlivesASum() throws IOException {
    Path summed = directory.resolve("sum.cubex");
    try (CubeFile file = CubeFile.open(write(queue(80, 20)))) {
      new FileAggregation(file, Aggregation.SUM, KeptProcesses.ALL)
          .write(summed, false, 1 << 20, Progress.NONE);
    }
    assertThat(alarms(summed))
        .singleElement()
        .extracting(Finding::text)
        .asString()
        .contains("Slow worker: t2 of rank 0");
  }

  @Test
  void aSerialSectionLeavesWorkersIdle() throws IOException {
    assertFirst(
        team(4).time("PROGRAM/A.assemble", 6, 0, 0).time("PROGRAM/THREADS/A.solve", 0, 4, 4),
        Kind.SERIAL_SECTION,
        3,
        "A.assemble");
    assertThat(
            kinds(
                team(7)
                    .time("PROGRAM/THREADS/A.assemble", 0, 3, 3)
                    .time("PROGRAM/THREADS/A.solve", 0, 4, 4)))
        .isEmpty();
    assertThat(
            kinds(team(0).time("PROGRAM/A.draw", 6, 0, 0).time("PROGRAM/THREADS/A.solve", 0, 6, 6)))
        .as("work beside the workers")
        .isEmpty();
  }

  private static Sketch chain(double waiting, String sentBack) {
    return new Sketch(2, 1)
        .process(0, Map.of(MessageTable.PEERS, "1:20:20000"))
        .process(1, Map.of(MessageTable.PEERS, sentBack))
        .time("A.main", 0)
        .time("A.main/A.sweep", 5)
        .estimate("delay_time", waiting / 2)
        .time("A.main/MPI_Recv", 0, waiting)
        .estimate("late_sender_time", 0, waiting)
        .time("A.main/MPI_Allreduce", waiting, 0)
        .estimate("collective_wait_time", waiting, 0);
  }

  @Test
  void aPipelineHasNoCulprit() throws IOException {
    assertFirst(chain(5, "*:0:0"), Kind.PIPELINE, 5, "from rank 0 to rank 1");
    assertThat(kinds(chain(5, "*:0:0"))).containsExactly(Kind.PIPELINE);
    assertThat(kinds(chain(0.1, "*:0:0"))).isEmpty();
    assertThat(kinds(chain(5, "0:20:20000"))).as("an exchange").doesNotContain(Kind.PIPELINE);
  }

  private static Sketch crowd(int threads, double switching) {
    double each = 20.0 / threads;
    return new Sketch(1, threads)
        .process(0, Map.of("Coda::available_processors", "2", "Coda::sampling_interval", "0.01"))
        .time("A.run", 0)
        .time("A.run/A.update", each - switching / threads)
        .estimate("samples", 100 * (each - switching / threads))
        .time("A.run/Thread.join", 10 - each + switching / threads)
        .estimate("samples", 100 * switching / threads);
  }

  @Test
  void tooManyThreadsCostWhatTheirSwitchingDoes() throws IOException {
    assertFirst(crowd(64, 6), Kind.TOO_MANY_THREADS, 3, "64 threads work on 2 cores");
    assertThat(kinds(crowd(2, 0))).isEmpty();
  }

  @Test
  void threadsThatFollowEachOtherAreNotTooMany() throws IOException {
    double[] join = new double[41];
    join[0] = 4;
    double[] work = new double[41];
    Arrays.fill(work, 1, 41, 0.2);
    Sketch sketch =
        new Sketch(1, 41)
            .process(0, Map.of("Coda::available_processors", "2"))
            .time("PROGRAM", 0)
            .time("PROGRAM/Thread.join", join)
            .time("PROGRAM/THREADS", 0)
            .time("PROGRAM/THREADS/A.update", work)
            .estimate("runnable_time", Arrays.stream(work).map(time -> 0.6 * time).toArray());
    assertThat(kinds(sketch)).doesNotContain(Kind.TOO_MANY_THREADS);
  }

  private static Sketch twoNodes(double advect, double project) {
    double ahead = 4 * advect + 2 * project - 6;
    return new Sketch(4, 1)
        .ranksPerNode(2)
        .time("A.main", 0)
        .time("A.main/A.advect", 4, 4, 4 * advect, 4 * advect)
        .time("A.main/A.project", 2, 2, 2 * project, 2 * project)
        .time("A.main/MPI_Allreduce", ahead, ahead, 0, 0);
  }

  @Test
  void aSlowNodeIsSlowInEverything() throws IOException {
    assertFirst(twoNodes(2, 2), Kind.SLOW_NODE, 6, "node1, with ranks 2-3", "2.00 times");
    assertThat(kinds(twoNodes(1, 1))).isEmpty();
    assertThat(kinds(twoNodes(2, 1))).contains(Kind.RANK_IMBALANCE).doesNotContain(Kind.SLOW_NODE);
  }

  private static Sketch output(double ofRoot, double ofOthers) {
    return new Sketch(4, 1)
        .time("A.main", 0)
        .time("A.main/A.evolve", 5)
        .time("A.main/A.save", 0)
        .time("A.main/A.save/OutputStream.write", ofRoot, ofOthers, ofOthers, ofOthers)
        .time("A.main/MPI_Gather", 0, ofRoot - ofOthers, ofRoot - ofOthers, ofRoot - ofOthers);
  }

  @Test
  void oneWriterIsNamedBeforeTheImbalanceThatItCauses() throws IOException {
    assertFirst(output(8, 0), Kind.SERIAL_IO, 6, "rank 0", "A.save");
    assertThat(kinds(output(2, 2))).isEmpty();
  }

  private static Sketch shortOutput() {
    return new Sketch(2, 1)
        .time("A.main", 5)
        .time("A.main/OutputStream.write", 8, 0)
        .visits(1_000_000, 0)
        .time("A.main/MPI_Gather", 0, 8);
  }

  @Test
  void oneWriterOfShortPiecesIsOneFindingWithBothRemedies() throws IOException {
    assertFirst(shortOutput(), Kind.SERIAL_IO, 4, "If each did its own part", "a buffered stream");
    assertThat(kinds(shortOutput())).doesNotContain(Kind.SMALL_IO);
  }
}
