package io.codaprof.internal.traces.analyze;

import static io.codaprof.internal.analysis.Predicted.CRITICAL_PATH;
import static io.codaprof.internal.analysis.WaitKind.LATE_RECEIVER;
import static io.codaprof.internal.analysis.WaitKind.LATE_SENDER;
import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import io.codaprof.internal.traces.analyze.Analysis.Segment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The metrics against closed forms, and against a simulation's own count. */
class WaitStatesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "BARRIER,BARRIER,200,300,0,100",
    "ALLREDUCE,N_TO_N,200,300,0,100",
    "BROADCAST,LATE_BROADCAST,0,100,0,0",
    "REDUCE,EARLY_REDUCE,200,0,0,0",
    "SCAN,EARLY_SCAN,0,100,0,100",
    "HALO,LATE_SENDER,100,300,0,100"
  })
  void eachPatternHasItsMetric(Steps.Pattern pattern, WaitKind kind, long a, long b, long c, long d)
      throws IOException {
    long[] prepare = {100, 0, 300, 200};
    Analysis it = Analysis.of(new Steps(4).add(pattern, r -> prepare[r], 5000).write(directory));
    assertThat(it.of("", kind.waiting())).containsExactly(a, b, c, d);
    assertThat(sum(it.of("prepare", kind.shortTermCost()))).isEqualTo(a + b + c + d);
    assertThat(it.of("solve", WaitKind.allCosts())).containsOnly(0);
  }

  @Test
  void aDelayIsChargedWithTheWaitingThatItHandsOn() throws IOException {
    Analysis it =
        Analysis.of(
            SyntheticThread.trace(
                directory,
                3,
                t -> {
                  t.work("solve", 1000);
                  switch (t.rank()) {
                    case 0 -> t.work("first", 300).send(1, 0, 8, 1300).work("rest", 100);
                    case 1 -> t.receive(0, 0, 8, 1300).work("second", 100).send(2, 0, 8, 1400);
                    default -> t.receive(1, 0, 8, 1400);
                  }
                  t.work("rest", t.rank() == 2 ? 50 : 0);
                }));
    assertThat(it.of("MPI_Recv", LATE_SENDER.waiting())).containsExactly(0, 300, 400);
    assertThat(it.of("first", LATE_SENDER.shortTermCost())).containsExactly(300, 0, 0);
    assertThat(it.of("second", LATE_SENDER.shortTermCost())).containsExactly(0, 100, 0);
    assertThat(it.of("MPI_Finalize", WaitKind.FINALIZE.waiting())).containsExactly(50, 50, 0);
    // Rank 2 waits 300 for it, and rank 0 in the end for a part of that wait.
    assertThat(it.of("first", LATE_SENDER.longTermCost())[0]).isBetween(300L, 350L);
    assertThat(it.of("solve", WaitKind.allCosts())).containsOnly(0);
    assertThat(it.criticalPath())
        .containsExactly(
            new Segment(0, 0, 0, 1300),
            new Segment(1, 0, 1300, 1400),
            new Segment(2, 0, 1400, 1450));
    assertThat(it.of("solve", CRITICAL_PATH)).containsExactly(1000, 0, 0);
    assertThat(it.of("solve", Analysed.CRITICAL_IMBALANCE)).containsOnly(0);
    assertThat(it.of("first", Analysed.CRITICAL_IMBALANCE)).containsExactly(200, 0, 0);
  }

  @Test
  void aSendWaitsOnlyForAReceiveThatBeginsBeforeItEnds() throws IOException {
    Analysis it =
        Analysis.of(
            SyntheticThread.trace(
                directory,
                2,
                t -> {
                  if (t.rank() == 0) {
                    t.send(1, 0, 8, 10).ssend(1, 1, 8, 520).await(900, t.isend(1, 2, 1 << 20));
                  } else {
                    t.work("busy", 500).receive(0, 1, 8, 520).receive(0, 0, 8, 530);
                    t.work("busy", 270).await(900, t.irecv(0, 2, 1 << 20));
                  }
                }));
    assertThat(it.of("MPI_Send", LATE_RECEIVER.waiting())).containsOnly(0);
    assertThat(it.of("MPI_Ssend", LATE_RECEIVER.waiting())).containsExactly(490, 0);
    assertThat(it.of("MPI_Wait", LATE_RECEIVER.waiting())).containsExactly(280, 0);
    assertThat(it.of("", LATE_SENDER.waiting())).containsOnly(0);
  }

  @Test
  void onlyExtraCpuTimeIsExtraWork() throws IOException {
    Analysis it =
        Analysis.of(
            SyntheticThread.trace(
                directory,
                2,
                t ->
                    t.enter("solve")
                        .compute(1000 + 200 * t.rank())
                        .idleUntil(1000 + 500 * t.rank())
                        .leave()
                        .barrier(1500)));
    assertThat(it.of("solve", WaitKind.allCosts())).containsExactly(0, 500);
    assertThat(it.of("solve", Analysed.COSTS_OF_WORK)).containsExactly(0, 200);
  }

  @Test
  void aProbeTakesTheWaitOfItsReceive() throws IOException {
    Analysis it =
        Analysis.of(
            SyntheticThread.trace(
                directory,
                2,
                t -> {
                  if (t.rank() == 0) {
                    t.work("busy", 700).send(1, 0, 8, 700);
                  } else {
                    t.probe(0, 0, 710).receive(0, 0, 8, 720);
                  }
                }));
    assertThat(it.of("MPI_Probe", LATE_SENDER.waiting())).containsExactly(0, 700);
    assertThat(it.of("MPI_Recv", LATE_SENDER.waiting())).containsOnly(0);
  }

  @Test
  void aDelayIsFoundBehindThousandsOfCalls() throws IOException {
    Analysis it =
        Analysis.of(
            SyntheticThread.trace(
                directory,
                2,
                t -> {
                  t.work("setup", 900_000).work("early", t.rank() == 0 ? 70_000 : 0);
                  t.barrier(970_000).work("setup", t.rank() == 1 ? 5000 : 0);
                  t.on(1, t.rank());
                  for (int i = 0; i < 3000; i++) {
                    t.work("solve", 100).barrier(0);
                  }
                  t.on(0).barrier(1_275_000);
                }));
    assertThat(it.of("early", WaitKind.allCosts())).containsExactly(70_000, 0);
    assertThat(it.of("setup", WaitKind.allCosts())).containsExactly(0, 5000);
    assertThat(it.of("solve", WaitKind.allCosts())).containsOnly(0);
  }

  @Test
  void theCriticalPathFollowsTasks() throws IOException {
    RegionDef get = RegionDef.of(RegionDef.PARADIGM_USER, "get", RegionDef.ROLE_WAIT);
    Analysis it =
        Analysis.of(
            SyntheticThread.trace(
                directory,
                1,
                t -> {
                  SyntheticThread quick = t.thread("quick");
                  SyntheticThread slow = t.thread("slow");
                  t.enter("main").work("split", 100);
                  long first = t.handOver();
                  long second = t.handOver();
                  slow.idleUntil(110).beginTask(first).work("long", 800).endTask(first);
                  quick.idleUntil(110).beginTask(second).work("short", 300).endTask(second);
                  t.enter(get).idleUntil(920);
                  t.link(ThreadLink.TASK_JOIN, first).link(ThreadLink.TASK_JOIN, second);
                  t.leave().work("merge", 80);
                }));
    assertThat(it.criticalPath())
        .containsExactly(
            new Segment(0, 0, 0, 100), new Segment(0, 2, 100, 910), new Segment(0, 0, 910, 1000));
    assertThat(it.of("long", CRITICAL_PATH)).containsExactly(800);
    assertThat(it.of("short", CRITICAL_PATH)).containsExactly(0);
    assertThat(it.of("short", MetricDef.TIME)).containsExactly(300);
    assertThat(it.of("THREADS", MetricDef.TIME)).containsExactly(0);
  }

  /** The worker is slow to log the end, perhaps until the next round has begun. */
  @ParameterizedTest
  @CsvSource({"0", "15", "60"})
  void andAWaitThatNamesNoTask(long lag) throws IOException {
    RegionDef invoke = RegionDef.of(RegionDef.PARADIGM_USER, "Pool.invokeAll", RegionDef.ROLE_WAIT);
    Analysis it =
        Analysis.of(
            SyntheticThread.trace(
                directory,
                1,
                t -> {
                  List<SyntheticThread> workers = List.of(t.thread("a"), t.thread("b"));
                  for (int round = 0; round < 4; round++) {
                    long task = t.work("split", 20).enter(invoke).handOver();
                    SyntheticThread worker = workers.get(round % 2).idleUntil(t.now() + 10);
                    worker.enter("ASYNC").link(ThreadLink.TASK_BEGIN, task);
                    t.idleUntil(worker.work("task", 500).now() + 10).leave();
                    worker.compute(lag).link(ThreadLink.TASK_END, task).leave();
                  }
                  t.work("merge", 100);
                }));
    assertThat(it.of("task", CRITICAL_PATH)).containsExactly(2000);
    assertThat(it.of("split", CRITICAL_PATH)).containsExactly(80);
    assertThat(it.of("", CRITICAL_PATH)).containsExactly(4 * 540 + 100);
  }

  static LongStream seeds() {
    return LongStream.range(0, 25);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyProgramsCostsAddUpToItsWaitingAndItsCriticalPathToItsRun(long seed) throws IOException {
    Random random = new Random(seed);
    Steps steps = new Steps(2 + random.nextInt(6));
    int count = seed % 5 == 0 ? 1500 : 1 + random.nextInt(60);
    int patterns = 1 + random.nextInt(Steps.Pattern.values().length);
    for (int i = 0; i < count; i++) {
      steps.add(
          List.of(Steps.Pattern.values()).get(random.nextInt(patterns)),
          rank -> random.nextInt(4) == 0 ? random.nextInt(90_000) : 0,
          1 + random.nextInt(50_000));
    }
    Analysis it = Analysis.of(steps.write(directory));
    long[] expected = new long[steps.ranks];
    Arrays.setAll(expected, rank -> steps.waiting[rank] + steps.end() - steps.clocks[rank]);
    assertThat(it.of("", WaitKind.allWaiting())).containsExactly(expected);
    assertThat(sum(it.of("", WaitKind.allCosts())) - sum(expected)).isBetween(-4L, 4L);
    assertThat(it.of("", MetricDef.TIME)).containsOnly(steps.end());
    assertThat(it.of("solve", MetricDef.VISITS)).containsOnly(count);
    long[] critical = new long[steps.ranks];
    long reached = 0;
    for (Segment segment : it.criticalPath()) {
      assertThat(segment.from()).isEqualTo(reached);
      reached = segment.to();
      critical[segment.rank()] += segment.to() - segment.from();
    }
    assertThat(reached).isEqualTo(steps.end());
    assertThat(it.of("", CRITICAL_PATH)).containsExactly(critical);
    // No waiting lies on it, so at most one latency of each call does.
    assertThat(sum(it.of("MPI_Waitall", CRITICAL_PATH))).isLessThanOrEqualTo(count * Steps.LATENCY);
  }

  private static long sum(long[] values) {
    return Arrays.stream(values).sum();
  }
}
