package io.codaprof.internal.meter;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.settings.SettingsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** On a CPU clock that only the test moves, and whose every reading costs {@link #COST}. */
class BlockClockTest {
  private static final long COST = 300;
  private static final RegionDef SOLVE = RegionDef.of("user", "solve", "function");
  private static final RegionDef STEP = RegionDef.of("user", "step", "function");
  private static final RegionDef SLEEP = RegionDef.of("compiler", "sleep", RegionDef.ROLE_WAIT);
  private static final RegionDef SEND = RegionDef.of("mpi", "send", "point2point");
  private static final RegionDef POLL = RegionDef.of("mpi", "poll", "point2point");

  private final CallPaths paths = new CallPaths();
  private final Measurement measurement;
  private final BlockClock clock;
  private long cpu;

  BlockClockTest() throws SettingsException {
    measurement =
        new Measurement(
            Settings.of("trace=on,max_callpath_depth=2", Map.of(), Map.of()),
            (strategy, metrics, tree, clustering) -> {
              throw new UnsupportedOperationException();
            });
    clock = new BlockClock(measurement.recorders(), paths, this::read, COST);
  }

  @Test
  void workIsExclusiveAndLacksTheCostOfReadingAndOfCalls() throws IOException {
    Node solve = enter(SOLVE);
    cpu += 50;
    visit(STEP, 700);
    visit(STEP, 200);
    assertThat(send()).containsExactly("solve 50 1", "step 900 2", "send");
    cpu += 8;
    solve.close();
    assertThat(send()).containsExactly("solve 8 0", "send");
  }

  @Test
  void spinningAndSleepingBetweenPollsAreNoWork() throws IOException {
    for (int i = 0; i < 100; i++) {
      failPoll();
      visit(STEP, 9_000);
      visit(SLEEP, 50_000);
    }
    failPoll();
    assertThat(send()).containsExactly("poll 0 101", "step 0 100", "sleep 0 100", "send");
    assertThat(clock.blockedNanos()).isZero();
    assertThat(clock.spinNanos()).isEqualTo(100 * 9_000);
  }

  @Test
  void realWorkBetweenPollsStaysAndSoDoesAllAfterTheLast() throws IOException {
    failPoll();
    visit(STEP, 10_000);
    failPoll();
    visit(SOLVE, 5);
    assertThat(send()).containsExactly("poll 0 2", "step 10000 1", "solve 5 1", "send");
    assertThat(clock.spinNanos()).isZero();
  }

  @Test
  void aCallBelowTheDepthLimitKeepsItsNameAndIsNoWork() throws IOException {
    enter(SOLVE);
    enter(STEP);
    enter(STEP);
    cpu += 40;
    assertThat(send()).containsExactly("solve 0 1", "step 0 1", "COLLAPSE 40 1", "send");
    cpu += 2;
    assertThat(send()).containsExactly("COLLAPSE 2 0", "send");
  }

  @Test
  void entitiesKeepTheirParameters() throws IOException {
    List<Parameter> values = List.of(new Parameter("level", "3", true));
    measurement.recorders().current().enter(measurement.regions().add(STEP, values)).close();
    visit(STEP, 4);
    assertThat(send()).containsExactly("step 0 1", "step 4 1", "send");
    assertThat(List.of(paths.parameters(1), paths.parameters(2)))
        .containsExactly(values, List.of());
  }

  private long read() {
    cpu += COST;
    return cpu;
  }

  private Node enter(RegionDef region) {
    return measurement.recorders().current().enter(measurement.regions().define(region));
  }

  private void visit(RegionDef region, long nanos) {
    Node node = enter(region);
    cpu += nanos;
    node.close();
  }

  private void failPoll() {
    Node node = enter(POLL);
    clock.beginCall(true);
    cpu += 1_000_000;
    clock.endCall(true);
    node.close();
  }

  private List<String> send() throws IOException {
    List<String> log = new ArrayList<>();
    Node node = enter(SEND);
    clock.beginCall(false);
    int call =
        clock.drain(
            SEND,
            (path, nanos, visits) ->
                log.add(paths.region(path).name() + " " + nanos + " " + visits));
    log.add(paths.region(call).name());
    cpu += 1_000_000;
    clock.endCall(false);
    node.close();
    return log;
  }
}
