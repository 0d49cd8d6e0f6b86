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

/** Mistakes of a first parallel program, each beside a run that only resembles it. */
class BeginnersMistakesTest {
  @TempDir Path directory;

  private List<Finding> alarms(Sketch sketch) throws IOException {
    return sketch.alarms(directory);
  }

  private void assertOnly(Sketch sketch, Kind kind, double gain) throws IOException {
    assertThat(alarms(sketch))
        .extracting(Finding::kind, Finding::gain)
        .containsExactly(tuple(kind, gain));
  }

  private void assertNo(Sketch sketch, Kind kind) throws IOException {
    assertThat(alarms(sketch)).extracting(Finding::kind).doesNotContain(kind);
  }

  private String summary(Sketch sketch) throws IOException {
    try (CubeFile file = sketch.open(Files.createTempDirectory(directory, "sketch"))) {
      return ReportTest.text(file, View.SUMMARY).replaceAll("\\s+", " ");
    }
  }

  @Test
  void serializationIsNotWaitingInTurn() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("A.main", 1)
            .time("A.main/MPI_Sendrecv", 1)
            .estimate("late_sender_time", 0.8)
            .estimate("transfer_time", 0.2)
            .time("A.main/MPI_Sendrecv/!SERIALIZATION", 8);
    assertThat(summary(sketch))
        .contains("mostly to Java serialization and transfers")
        .doesNotContain("in turn");
  }

  private static Sketch farm(double first, double second) {
    return new Sketch(3, 1)
        .process(0, Map.of(MessageTable.PEERS, "1:100:400 2:100:400"))
        .time("A.main", 0)
        .time("A.main/A.task", 0, first, second)
        .time("A.main/MPI_Recv", 10, 10 - first, 10 - second);
  }

  @Test
  void anIdleMasterIsNoUnevenWork() throws IOException {
    assertThat(summary(farm(10, 9)))
        .contains("rank 0 serves the others", "Among them it is 95.0%")
        .doesNotContain("main problem is uneven");
    assertThat(summary(farm(10, 4))).contains("main problem is uneven");
  }

  @Test
  void startUpComesLastAndWaitingHasAPlace() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("A.main", 0)
            .time("A.main/MPI_Init", 5)
            .time("A.main/A.step", 2)
            .time("A.main/A.step/MPI_Allreduce", 3);
    List<Finding> found = alarms(sketch);
    assertThat(found).extracting(Finding::kind).containsExactly(Kind.WAITING, Kind.STARTUP);
    assertThat(found.get(0).text()).contains("MPI_Allreduce, whose costliest call is in A.step.");
  }

  @Test
  void waitsTooShortToTellDoNotMakeMpiAnAlarm() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("A.main", 0.83)
            .time("A.main/!LOCK", 0.04)
            .time("A.main/MPI_Reduce", 0.13);
    assertThat(alarms(sketch)).isEmpty();
  }

  @Test
  void receiversWaitForTheTransfersOfTheRoot() throws IOException {
    String path = "A.main/MPI_Bcast";
    Map<String, String> sent =
        Map.of(
            MessageTable.PEERS, "*:0:0", MessageTable.SIZES, Sketch.sizes(path, 'c', 100_000, 8));
    Sketch sketch =
        new Sketch(2, 1)
            .process(0, sent)
            .process(1, sent)
            .time("A.main", 2)
            .time(path, 8)
            .estimate("transfer_time", 8, 0.25)
            .estimate("collective_wait_time", 0, 7.75);
    assertOnly(sketch, Kind.TINY_MESSAGES, 8);
  }

  private static Sketch barriers(long calls, double transfer) {
    return new Sketch(2, 1)
        .time("A.sweep", 2)
        .time("A.sweep/MPI_Barrier", 8)
        .visits(calls)
        .estimate("transfer_time", transfer)
        .estimate("barrier_wait_time", 8 - transfer);
  }

  @Test
  void barriersAreTooManyOnlyIfTheyThemselvesCost() throws IOException {
    assertOnly(barriers(100_000, 7), Kind.TINY_MESSAGES, 7);
    assertThat(summary(barriers(100_000, 7))).contains("Many barriers: 200,000 calls", "A.sweep");
    assertNo(barriers(100_000, 0.2), Kind.TINY_MESSAGES);
    assertNo(barriers(100, 7), Kind.TINY_MESSAGES);
  }

  private static Sketch submitting(int threads) {
    return new Sketch(1, 2)
        .location(1, Map.of("Coda::threads", Integer.toString(threads)))
        .time("PROGRAM", 0)
        .time("PROGRAM/A.step", 2, 0)
        .time("PROGRAM/A.step/?java.util.concurrent.AbstractExecutorService.submit", 8, 0)
        .time("PROGRAM/THREADS", 0, 0.01);
  }

  @Test
  void aPoolForEachStepStartsThreads() throws IOException {
    assertOnly(submitting(20_000), Kind.THREAD_STARTS, 8);
    assertThat(summary(submitting(20_000))).contains("Make one pool");
    assertNo(submitting(600), Kind.THREAD_STARTS);
  }

  private static Sketch logging(double writing) {
    return new Sketch(2, 1)
        .time("A.log", 1)
        .time("A.log/?java.io.FileWriter.<init>", 2)
        .time("A.log/OutputStream.close", 1)
        .visits(100_000)
        .time("A.log/OutputStream.write", writing)
        .visits(100_000);
  }

  @Test
  void noBufferCuresReopeningOrBufferedLines() throws IOException {
    assertOnly(logging(0.5), Kind.SMALL_IO, 3);
    assertThat(summary(logging(0.5)))
        .contains("opening and closing files 200,000 times", "keep it open")
        .doesNotContain("buffered");
    assertThat(summary(logging(8))).contains("buffered").doesNotContain("keep it open");
    assertNo(
        new Sketch(2, 1).time("A.load", 2).time("A.load/Reader.readLine", 8).visits(1_000_000),
        Kind.SMALL_IO);
  }

  private static Sketch calling(String method, double seconds) {
    return new Sketch(2, 1).time("A.table", 10 - seconds).time("A.table/?" + method, seconds);
  }

  @Test
  void callsOfTheJdkAreACauseOnlyIfTheyAreKnownAndMuchOfTheWork() throws IOException {
    assertOnly(calling("java.lang.StringConcatHelper.prepend", 8), Kind.JDK_CALLS, 8);
    assertThat(summary(calling("java.lang.Double.parseDouble", 8)))
        .contains("Parsing text takes about 16.000 s", "A.table");
    assertThat(summary(calling("java.lang.String.format", 8))).contains("Formatting text");
    assertThat(summary(calling("java.util.ArrayList.contains", 8))).contains("HashSet");
    assertThat(alarms(calling("java.lang.Double.parseDouble", 2))).isEmpty();
    assertThat(alarms(calling("java.lang.Math.exp", 8))).isEmpty();
  }

  private static Sketch scanning(double cpu) {
    return new Sketch(2, 1)
        .time("A.main", 1)
        .time("A.main/A.read", 0)
        .time("A.main/A.read/Scanner.nextDouble", 8, 0)
        .visits(1_000_000, 0)
        .estimate("cpu_time", cpu, 0)
        .estimate("delay_time", 3.5, 0)
        .time("A.main/MPI_Bcast", 0, 8)
        .estimate("collective_wait_time", 0, 8);
  }

  @Test
  void aScannerOnOneRankIsOneFindingAndNeedsNoBuffer() throws IOException {
    assertOnly(scanning(8), Kind.SERIAL_IO, 4);
    assertThat(summary(scanning(8))).contains("a binary format").doesNotContain("buffered");
    assertThat(summary(scanning(0.1))).doesNotContain("a binary format", "buffered");
  }

  private static Sketch exchanging(double work, double waiting, double transfer) {
    return new Sketch(2, 1)
        .attribute("Coda::device", "multicore")
        .time("A.relax", work)
        .time("A.relax/MPI_Recv", waiting + transfer)
        .estimate("late_sender_time", waiting)
        .estimate("transfer_time", transfer);
  }

  @Test
  void ranksTakeTurnsOnlyIfEachWaitsForTheOthersWork() throws IOException {
    assertOnly(exchanging(5, 5, 0), Kind.PIPELINE, 5);
    assertNo(exchanging(8, 2, 0), Kind.PIPELINE);
    assertNo(exchanging(1, 5, 4), Kind.PIPELINE);
    assertNo(
        exchanging(0, 5, 0).time("A.relax/A.row", 5).estimate("runnable_time", 3), Kind.PIPELINE);
  }
}
