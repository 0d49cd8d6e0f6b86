package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.profile.MessageTable;
import io.codaprof.internal.profile.MetricDef;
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

/** What the first screen says of common mistakes, and of programs that only resemble them. */
class EverydayCausesTest {
  @TempDir Path directory;

  private List<Finding> alarms(Sketch sketch) throws IOException {
    return sketch.alarms(directory);
  }

  private String summary(Sketch sketch) throws IOException {
    try (CubeFile file = sketch.open(Files.createTempDirectory(directory, "sketch"))) {
      return ReportTest.text(file, View.SUMMARY).replaceAll("\\s+", " ");
    }
  }

  private static Sketch polling(double work, double otherWork) {
    return new Sketch(2, 1)
        .time("A.main", 0)
        .time("A.main/A.solve", work, otherWork)
        .time("A.main/MPI_Test", 0.01)
        .time("A.main/A.poll", 0)
        .time("A.main/A.poll/Thread.sleep", 10 - work, 10 - otherWork);
  }

  @Test
  void sleepIsACauseUnlessSomebodyWorksMeanwhile() throws IOException {
    assertThat(alarms(polling(2, 2)))
        .extracting(Finding::kind, Finding::gain)
        .containsExactly(tuple(Kind.SLEEP, 8.0));
    assertThat(summary(polling(2, 2)))
        .contains("A.poll (in Thread.sleep)", "at least 80.0% of the useful time");
    assertThat(alarms(polling(0, 10))).extracting(Finding::kind).doesNotContain(Kind.SLEEP);
    Sketch timer =
        new Sketch(1, 2)
            .time("PROGRAM", 0)
            .time("PROGRAM/MPI_Recv", 10, 0)
            .time("PROGRAM/THREADS", 0)
            .time("PROGRAM/THREADS/Thread.sleep", 0, 10);
    assertThat(alarms(timer)).extracting(Finding::kind).doesNotContain(Kind.SLEEP);
  }

  @Test
  void aRankThatSleepsHasNoWorkToShare() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("A.main", 2)
            .time("A.main/Thread.sleep", 8, 0)
            .estimate("delay_time", 4, 0)
            .time("A.main/MPI_Allreduce", 0, 8)
            .estimate("collective_wait_time", 0, 8);
    assertThat(summary(sketch))
        .contains("Ranks wait for a sleep", "would save up to 8.000 s")
        .doesNotContain("extra work", "uneven work");
  }

  @Test
  void shortWritesAreACauseOnlyIfTheyAreMany() throws IOException {
    for (long calls : new long[] {1_000_000, 2000}) {
      Sketch sketch =
          new Sketch(2, 1).time("A.save", 2).time("A.save/OutputStream.write", 8).visits(calls);
      assertThat(alarms(sketch))
          .extracting(Finding::kind, Finding::gain)
          .isEqualTo(calls > 2000 ? List.of(tuple(Kind.SMALL_IO, 8.0)) : List.of());
    }
  }

  private static Sketch collectives(long calls, long bytes, double transfer) {
    String path = "A.main/A.dot/MPI_Allreduce";
    Map<String, String> sent =
        Map.of(
            MessageTable.PEERS, "*:0:0", MessageTable.SIZES, Sketch.sizes(path, 'c', calls, bytes));
    return new Sketch(2, 1)
        .process(0, sent)
        .process(1, sent)
        .time("A.main", 2)
        .time("A.main/A.dot", 0)
        .time(path, 8)
        .estimate("transfer_time", transfer)
        .estimate("collective_wait_time", 8 - transfer);
  }

  @Test
  void collectivesAreTooManyOrTooLargeOrOnlyWait() throws IOException {
    assertThat(alarms(collectives(100_000, 8, 7)))
        .extracting(Finding::kind, Finding::gain)
        .containsExactly(tuple(Kind.TINY_MESSAGES, 7.0));
    assertThat(summary(collectives(100, 32_000_000, 7)))
        .contains("A.dot (in MPI_Allreduce) have 32,000,000 bytes")
        .doesNotContain("tiny", "--trace");
    assertThat(summary(collectives(100_000, 8, 0.1)))
        .contains("15.800 s waiting for other ranks", "--trace")
        .doesNotContain("tiny");
  }

  private static Sketch stages(double first, double second) {
    return new Sketch(2, 1)
        .time("A.main", 0)
        .time("A.main/A.simulate", first, 0)
        .time("A.main/A.analyse", 0, second)
        .time("A.main/MPI_Sendrecv", 0.5, 0.5 + first - second);
  }

  @Test
  void ranksWithDifferentJobsAreUnevenOnlyByTheirTotals() throws IOException {
    assertThat(alarms(stages(10, 10))).isEmpty();
    assertThat(alarms(stages(10, 6)))
        .extracting(Finding::kind, Finding::gain)
        .startsWith(tuple(Kind.RANK_IMBALANCE, 2.0));
    assertThat(summary(stages(10, 6))).doesNotContain("serial section");
  }

  @Test
  void aLoopThatPollsIsNoOtherJob() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("A.main", 0)
            .time("A.main/A.relax", 9, 3)
            .time("A.main/A.exchange", 0, 4)
            .time("A.main/A.exchange/MPI_Test", 0, 2);
    assertThat(alarms(sketch))
        .extracting(Finding::kind, Finding::gain)
        .startsWith(tuple(Kind.RANK_IMBALANCE, 3.0));
  }

  @Test
  void transferIsNotBlamedOnSmallMessagesOrWithoutCores() throws IOException {
    assertThat(summary(collectives(100, 2400, 7)))
        .contains("2,400 bytes")
        .doesNotContain("Send less", "too few cores");
    assertThat(
            summary(
                collectives(100, 2400, 7).time("A.main/A.solve", 2).estimate("runnable_time", 1.5)))
        .contains("With too few cores, transfer includes");
  }

  @Test
  void startingThreadsIsACauseOnlyIfItNeverEnds() throws IOException {
    for (int threads : new int[] {2000, 16}) {
      Sketch sketch =
          new Sketch(1, 2)
              .location(1, Map.of("Coda::threads", Integer.toString(threads)))
              .time("PROGRAM", 0)
              .time("PROGRAM/A.step", 2, 0)
              .time("PROGRAM/A.step/?java.lang.Thread.start", 8, 0)
              .time("PROGRAM/THREADS", 0, 0.01);
      assertThat(alarms(sketch))
          .extracting(Finding::kind, Finding::gain)
          .isEqualTo(threads > 16 ? List.of(tuple(Kind.THREAD_STARTS, 8.0)) : List.of());
    }
  }

  @Test
  void aSlowRankIsNotAlsoUneven() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("A.main", 0)
            .time("A.main/A.advect", 8, 4)
            .time("A.main/A.project", 4, 2)
            .time("A.main/MPI_Allreduce", 0, 6);
    assertThat(alarms(sketch)).extracting(Finding::kind).containsExactly(Kind.SLOW_RANK);
  }

  @Test
  void threadsThatWriteTogetherSaveThatTimeOnce() throws IOException {
    Sketch sketch =
        new Sketch(2, 2)
            .time("A.main", 2)
            .time("A.main/OutputStream.write", 8, 8, 0, 0)
            .time("A.main/MPI_Recv", 0, 0, 8, 8);
    assertThat(alarms(sketch))
        .extracting(Finding::kind, Finding::gain)
        .contains(tuple(Kind.SERIAL_IO, 4.0));
  }

  @Test
  void neitherANumberNorTheMethodIsCutOff() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("main", 0)
            .time("main/org.example.benchmarks.section3.moldyn.particle.force", 5)
            .time("main/MPI_Wait", 5000);
    for (MetricDef part : WaitSplit.PARTS) {
      sketch.estimate(part.name(), 1000);
    }
    assertThat(summary(sketch))
        .contains("transfer 2,000.00 s")
        .containsPattern("Hot path: main > \\S+particle.force ");
  }
}
