package io.codaprof.internal.waiting;

import static io.codaprof.internal.profile.WaitStates.DELAY;
import static io.codaprof.internal.profile.WaitStates.IN_COLLECTIVE;
import static io.codaprof.internal.profile.WaitStates.LATE_RECEIVER;
import static io.codaprof.internal.profile.WaitStates.LATE_SENDER;
import static io.codaprof.internal.profile.WaitStates.TRANSFER;
import static io.codaprof.internal.waiting.SimulatedJob.MEETING;
import static io.codaprof.internal.waiting.SimulatedJob.MESSAGE;
import static io.codaprof.internal.waiting.SimulatedJob.MORE;
import static io.codaprof.internal.waiting.SimulatedJob.PREPARE;
import static io.codaprof.internal.waiting.SimulatedJob.SOLVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.RunCourse;
import io.codaprof.internal.profile.WaitStates;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/**
 * A late rank spends extra time in {@code prepare}, and all run an innocent, larger {@code solve}.
 */
class WaitAnalysisTest {
  private static final int RANKS = 16;
  private static final int STEPS = 3000;

  /** Of the run. With 1,024 instants, a share has a standard deviation of at most 0.016. */
  private static final double TOLERANCE = 0.04;

  private final Random random = new Random(1);
  private final SimulatedJob job = new SimulatedJob(RANKS, 0.02);

  private void step(int late, double extra) {
    job.work(PREPARE, rank -> rank == late ? 1 + extra : 1);
    job.work(SOLVE, rank -> 8);
  }

  private void stepsWithAllreduce(IntUnaryOperator late, double extra) throws Exception {
    for (int step = 0; step < STEPS; step++) {
      step(late.applyAsInt(step), extra);
      job.allreduce();
    }
    job.finish();
  }

  /** Spreading the extra work over the ranks leaves one part of it. */
  private void assertBlames(double extraMillis) {
    double run = job.runSeconds();
    assertThat(job.sum(DELAY, PREPARE))
        .isCloseTo(extraMillis / 1e3 * (RANKS - 1) / RANKS, within(TOLERANCE * run));
    assertThat(job.sum(DELAY, SOLVE) + job.sum(DELAY, MORE)).isLessThan(TOLERANCE * run);
    assertSplit(job);
  }

  private static void assertSplit(SimulatedJob job) {
    double tolerance = TOLERANCE / 2 * job.runSeconds() * job.size;
    double forMessages = job.sum(LATE_SENDER, MESSAGE) + job.sum(LATE_RECEIVER, MESSAGE);
    assertThat(forMessages).isCloseTo(job.waitedForMessages, within(tolerance));
    assertThat(job.sum(IN_COLLECTIVE, MEETING)).isCloseTo(job.waitedInMeetings, within(tolerance));
    assertThat(forMessages + job.sum(TRANSFER, MESSAGE))
        .isCloseTo(job.sum(MetricDef.TIME, MESSAGE), within(1e-6));
    assertThat(job.sum(IN_COLLECTIVE, MEETING) + job.sum(TRANSFER, MEETING))
        .isCloseTo(job.sum(MetricDef.TIME, MEETING), within(1e-6));
  }

  private void assertBlamesNothing() {
    assertThat(job.sum(DELAY, PREPARE) + job.sum(DELAY, SOLVE)).isLessThan(0.01 * job.runSeconds());
    assertSplit(job);
  }

  @Test
  void oneRankIsAlwaysLate() throws Exception {
    stepsWithAllreduce(step -> 5, 6);
    assertBlames(6.0 * STEPS);
    assertThat(job.value(DELAY, PREPARE, 5)).isEqualTo(job.sum(DELAY, PREPARE));
    assertThat(job.result(2).attributes().get(WaitStates.WAITED_FOR)).matches("5:[0-9.]+");
  }

  @Test
  void aRandomRankIsLate() throws Exception {
    stepsWithAllreduce(step -> random.nextInt(RANKS), 6);
    assertBlames(6.0 * STEPS);
  }

  @Test
  void tenLongDelays() throws Exception {
    stepsWithAllreduce(step -> step % 300 == 7 ? random.nextInt(RANKS) : -1, 600);
    assertBlames(6000);
  }

  @Test
  void aHaloExchangeAndMoreWorkComeBeforeTheAllreduce() throws Exception {
    for (int step = 0; step < STEPS; step++) {
      step(random.nextInt(RANKS), 6);
      job.halo();
      job.work(MORE, rank -> 4);
      job.allreduce();
    }
    job.finish();
    assertBlames(6.0 * STEPS);
  }

  @Test
  void aHaloExchangeAloneNamesNoCause() throws Exception {
    for (int step = 0; step < STEPS; step++) {
      step(random.nextInt(RANKS), 6);
      job.halo();
    }
    job.finish();
    assertThat(job.waitedForMessages).isGreaterThan(0.1 * RANKS * job.runSeconds());
    assertBlamesNothing();
  }

  private void sweep(int late) {
    long sent = 0;
    for (int rank = 0; rank < RANKS; rank++) {
      if (rank > 0) {
        job.receive(rank, rank - 1, sent);
      }
      job.work(rank, PREPARE, rank == late ? 7 : 1);
      job.work(rank, SOLVE, 8);
      sent = rank + 1 < RANKS ? job.send(rank, rank + 1) : 0;
    }
  }

  @Test
  void aPipelineNamesNoCause() throws Exception {
    for (int step = 0; step < STEPS; step++) {
      sweep(random.nextInt(RANKS));
    }
    job.finish();
    assertBlamesNothing();
  }

  @Test
  void neitherDoesAnEvenPipelineThatDrainsInEachStep() throws Exception {
    for (int step = 0; step < 300; step++) {
      sweep(-1);
      job.allreduce();
    }
    job.finish();
    assertBlamesNothing();
    assertThat(job.result(9).attributes().get(WaitStates.WAITED_FOR)).contains("8:");
  }

  @Test
  void differentWorkSideBySideDelaysNobody() throws Exception {
    for (int step = 0; step < STEPS; step++) {
      job.work(PREPARE, rank -> rank == 0 ? 8 : 0);
      job.work(SOLVE, rank -> rank == 0 ? 0 : 8);
      job.allreduce();
    }
    job.finish();
    assertBlamesNothing();
  }

  @Test
  void aSlowNetworkIsTransferAndShowsInTheIdealRun() throws Exception {
    SimulatedJob slow = new SimulatedJob(4, 3);
    for (int step = 0; step < STEPS; step++) {
      slow.work(SOLVE, rank -> 9);
      slow.halo();
      slow.allreduce();
    }
    slow.finish();
    assertThat(slow.sum(LATE_SENDER, MESSAGE) + slow.sum(IN_COLLECTIVE, MEETING)).isZero();
    assertThat(Double.parseDouble(slow.result(1).attributes().get(WaitStates.IDEAL_SHARE)))
        .isCloseTo(0.5, within(TOLERANCE));
  }

  @Test
  void aLateReceiverAndAMeetingOfSomeRanksAreFound() throws Exception {
    SimulatedJob three = new SimulatedJob(3, 1);
    for (int step = 0; step < STEPS; step++) {
      three.work(1, SOLVE, 6);
      three.handOver(0, 1);
      three.work(1, SOLVE, 3);
      three.meet(Operations.collective(7, step), 1, 2);
    }
    three.finish();
    assertSplit(three);
    assertThat(three.sum(LATE_SENDER, MESSAGE)).isZero();
  }

  @Test
  void whatAnotherThreadMayHaveSentIsLeftUndivided() throws Exception {
    job.logs[0].sawOtherThread(false);
    for (int step = 0; step < 100; step++) {
      job.work(0, SOLVE, 5);
      job.handOver(0, 1);
    }
    job.finish();
    assertThat(job.value(MetricDef.TIME, MESSAGE, 1)).isPositive();
    assertThat(job.value(LATE_SENDER, MESSAGE, 1) + job.value(TRANSFER, MESSAGE, 1))
        .isCloseTo(0, within(1e-9));
  }

  @Test
  void aMessageDoesNotGrowWithTheRanks() throws Exception {
    SimulatedJob many = new SimulatedJob(128, 0.5);
    for (int step = 0; step < 200; step++) {
      many.work(SOLVE, rank -> random.nextInt(8));
      many.halo();
    }
    many.finish();
    assertSplit(many);
    assertThat(many.bytesSent / (2 * 127)).isLessThan(320_000);
  }

  @Test
  void theCourseShowsAStragglerAtTheEnd() throws Exception {
    job.work(SOLVE, rank -> rank == 3 ? 4000 : 3000);
    job.finish();
    RunCourse course =
        RunCourse.decode(job.result(0).attributes().get(RunCourse.ATTRIBUTE)).orElseThrow();
    assertThat(course.seconds()).isCloseTo(4, within(0.01));
    assertThat(course.bins().subList(0, 47)).containsOnly(new RunCourse.Bin(1, 0, 0, 0));
    assertThat(course.bins().subList(49, 63)).containsOnly(new RunCourse.Bin(0, 1, 0, 0));
  }

  @Test
  void driftCountsOnlyAgainstTheLengthOfTheSteps() throws Exception {
    for (long drift : new long[] {100_000, 50_000_000}) {
      SimulatedJob two = new SimulatedJob(2, 0.02);
      for (int step = 0; step < 500; step++) {
        two.work(SOLVE, rank -> 5 + 5 * rank);
        two.allreduce();
      }
      two.finish(drift);
      assertThat(two.result(1).attributes())
          .containsEntry(WaitStates.CLOCK_DRIFT, Double.toString(drift / 1e9));
      assertThat(two.result(0).metrics().contains(DELAY)).isEqualTo(drift < 1_000_000);
    }
  }

  @Test
  void oneRankWithoutInstantsLeavesAllProfilesAsTheyAre() throws Exception {
    job.logs[7].abandon();
    stepsWithAllreduce(step -> 5, 6);
    assertThat(job.result(0).metrics()).containsExactly(MetricDef.TIME);
  }
}
