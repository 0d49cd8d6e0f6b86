package io.codaprof.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.report.findings.Finding;
import io.codaprof.internal.report.findings.Finding.Kind;
import io.codaprof.internal.report.render.View;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindingsTest {
  @TempDir Path directory;

  private List<Finding> findings(Sketch sketch) throws IOException {
    return sketch.alarms(directory);
  }

  private void assertOnly(Sketch sketch, Kind kind, double seconds, String... words)
      throws IOException {
    List<Finding> found = findings(sketch);
    assertThat(found).extracting(Finding::kind).containsExactly(kind);
    assertThat(found.get(0).seconds()).isCloseTo(seconds, within(1e-9));
    assertThat(found.get(0).text()).contains(words);
    assertThat(found.get(0).path()).isPresent();
  }

  /** The initial thread waits ten seconds for three others. */
  private static Sketch team() {
    return new Sketch(1, 4)
        .time("PROGRAM", 0)
        .time("PROGRAM/Thread.join", 10, 0, 0, 0)
        .time("PROGRAM/THREADS", 0)
        .time("PROGRAM/THREADS/A.run", 0);
  }

  @Test
  void pausesAreBlamedOnWhatAllocatesAndAreNoWork() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .time("A.main", 0)
            .time("A.main/A.compute", 10)
            .estimate("gc_time", 4)
            .time("A.main/?A.copy", 0)
            .time("A.main/?A.copy/?java.util.Arrays.copyOf", 0.1)
            .estimate("gc_caused", 0, 4)
            .estimate("bytes_allocated", 0, 9e8);
    assertOnly(sketch, Kind.GC, 8, "A.copy (in java.util.Arrays.copyOf, below A.main), 900 MB");
  }

  @Test
  void pausesWithoutAllocationAreNotBlamedOnIt() throws IOException {
    Sketch sketch =
        new Sketch(1, 1)
            .process(0, Map.of("Coda::jvm.count", "1", "Coda::jvm.gc_pauses", "200"))
            .time("A.tidy", 10)
            .estimate("gc_time", 8)
            .estimate("gc_caused", 8)
            .estimate("bytes_allocated", 1e6);
    assertOnly(sketch, Kind.GC, 8, "A.tidy", "System.gc");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Lock.lock", "synchronized", "!LOCK"})
  void workersThatQueueAreNotIdle(String lock) throws IOException {
    Sketch sketch =
        team()
            .time("PROGRAM/THREADS/A.run/A.get", 0, 3, 3, 3)
            .time("PROGRAM/THREADS/A.run/A.get/" + lock, 0, 2, 4, 6);
    assertOnly(sketch, Kind.LOCK_CONTENTION, 12, "in A.get");
  }

  @Test
  void threadsThatAreInMpiTogetherSaveThatTimeOnce() throws IOException {
    Sketch sketch = new Sketch(2, 4).time("A.run", 6).time("A.run/MPI_Wait", 4);
    assertThat(findings(sketch))
        .filteredOn(finding -> finding.kind() == Kind.WAITING)
        .extracting(Finding::seconds, Finding::gain)
        .containsExactly(tuple(32.0, 4.0));
  }

  @Test
  void aLockInTheJdkIsBlamedOnItsCaller() throws IOException {
    String get = "PROGRAM/THREADS/A.run/?java.util.Hashtable.get";
    assertOnly(
        team().time(get, 0, 3, 3, 3).time(get + "/!LOCK", 0, 7, 7, 7),
        Kind.LOCK_CONTENTION,
        21,
        "A.run (in java.util.Hashtable.get)");
  }

  @Test
  void aFreeLockIsNotContended() throws IOException {
    Sketch sketch =
        team()
            .time("PROGRAM/THREADS/A.run/A.get", 0, 8, 8, 8)
            .time("PROGRAM/THREADS/A.run/Lock.lock", 0, 2, 2, 2)
            .estimate("cpu_time", 0, 2, 2, 2);
    assertThat(findings(sketch)).extracting(Finding::kind).doesNotContain(Kind.LOCK_CONTENTION);
  }

  @Test
  void serializationIsNoTrap() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .attribute("Coda::device", "multicore")
            .time("A.ship", 0.1)
            .time("A.ship/MPI_Send", 4, 0)
            .time("A.ship/MPI_Send/!SERIALIZATION", 6, 0)
            .time("A.ship/MPI_Recv", 0, 1)
            .time("A.ship/MPI_Recv/!SERIALIZATION", 0, 9);
    assertOnly(sketch, Kind.SERIALIZATION, 15, "A.ship", "primitives");
  }

  @Test
  void aChildCountsOnlyIfItHoldsTheRunUp() throws IOException {
    for (String initial : List.of("Process.waitFor", "A.compute")) {
      Sketch sketch =
          new Sketch(1, 2)
              .time("PROGRAM", 0)
              .time("PROGRAM/A.main", 0)
              .time("PROGRAM/A.main/" + initial, 6, 0)
              .time("PROGRAM/THREADS", 0)
              .time("PROGRAM/THREADS/A.drain", 0)
              .time("PROGRAM/THREADS/A.drain/!CHILD_PROCESS", 0, 6);
      if (initial.equals("A.compute")) {
        assertThat(findings(sketch)).isEmpty();
      } else {
        assertOnly(sketch, Kind.CHILD_PROCESS, 12, "A.main", "A.drain");
      }
    }
  }

  @Test
  void aMethodThatStaysInterpretedDiffersFromWarmUp() throws IOException {
    assertOnly(
        new Sketch(1, 1).time("A.huge", 5).estimate("cpu_time", 5).estimate("interpreted_time", 5),
        Kind.JIT,
        5,
        "A.huge",
        "split it");
    Sketch cold = new Sketch(1, 1).time("A.main", 0);
    for (int i = 0; i < 8; i++) {
      cold.time("A.main/A.f" + i, 0.25)
          .estimate("cpu_time", 0.25)
          .estimate("interpreted_time", 0.125);
    }
    assertOnly(cold, Kind.JIT, 1, "Warm-up", "50.0%");
  }

  @Test
  void theLargerGainComesFirst() throws IOException {
    Sketch sketch =
        team()
            .time("PROGRAM/THREADS/A.run/A.get", 0, 8, 8, 8)
            .estimate("gc_time", 0, 5, 5, 5)
            .estimate("gc_caused", 0, 5, 0, 0)
            .time("PROGRAM/THREADS/A.run/!LOCK", 0, 2, 2, 2);
    assertThat(findings(sketch))
        .extracting(Finding::kind)
        .startsWith(Kind.GC, Kind.LOCK_CONTENTION);
  }

  @Test
  void smallLossesNoiseAndSchedulingRaiseNoAlarm() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .process(
                0,
                Map.of(
                    "Coda::sampling_interval",
                    "0.1",
                    "Coda::jvm.jit_seconds",
                    "9",
                    "Coda::jvm.count",
                    "1"))
            .time("A.main", 0)
            .time("A.main/A.solve", 5, 3.8)
            .estimate("cpu_time", 3)
            .estimate("runnable_time", 1.9, 0.7)
            .estimate("gc_time", 0.1)
            .estimate("interpreted_time", 0.1)
            .time("A.main/?A.tiny", 2, 2.8)
            .time("A.main/A.print", 0.04, 0);
    assertThat(findings(sketch)).isEmpty();
  }

  @Test
  void aThrottledMethodIsAsUnevenAsAllItsCalls() throws IOException {
    Sketch even =
        new Sketch(2, 1).time("A.main", 0).time("A.main/~A.f", 3, 1).time("A.main/?A.f", 2, 4);
    assertThat(findings(even)).isEmpty();
    Sketch uneven =
        new Sketch(2, 1).time("A.main", 0).time("A.main/~A.f", 3, 1).time("A.main/?A.f", 4, 2);
    assertOnly(uneven, Kind.RANK_IMBALANCE, 4, "rank 0 has about 7.000 s in A.f");
  }

  @Test
  void inferredMpiShowsWhoIsSlowWithoutTheAgent() throws IOException {
    Sketch sketch =
        new Sketch(2, 1)
            .attribute("Coda::agent", "false")
            .time("PROGRAM", 0)
            .time("PROGRAM/work", 1, 5)
            .time("PROGRAM/step", 0)
            .time("PROGRAM/step/?MPI_Barrier", 4, 0);
    try (CubeFile file = sketch.open(directory)) {
      assertThat(ReportTest.text(file, View.SUMMARY).replaceAll("\\s+", " "))
          .contains("rank 1 has 5.000 s in work", "are estimates from samples")
          .doesNotContain("not measured");
    }
  }
}
