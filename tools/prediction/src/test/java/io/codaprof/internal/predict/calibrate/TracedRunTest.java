package io.codaprof.internal.predict.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracedRunTest {
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1000 * MILLISECOND;

  @TempDir Path directory;

  private static Map<String, String> place(String node, String cores, int available) {
    return Map.of(
        Header.NODE, node, Header.CORES, cores, Attributes.AVAILABLE_PROCESSORS, "" + available);
  }

  private TracedRun run(Map<String, String> place, Consumer<SyntheticThread> program)
      throws IOException {
    for (int rank = 0; rank < 2; rank++) {
      SyntheticThread.write(directory, new Header("1", rank, 2, 0, place), program);
    }
    return TracedRun.of(Trace.open(directory), directory, Progress.NONE);
  }

  /** The first 20 messages are empty, and the next 20 have 100 kB. */
  private SelfCheck pingPong(IntToLongFunction nanosOfMessage) throws IOException {
    Consumer<SyntheticThread> program =
        own -> {
          long arrival = 0;
          for (int i = 0; i < 40; i++) {
            long bytes = i < 20 ? 0 : 100_000;
            arrival += nanosOfMessage.applyAsLong(i);
            if (own.rank() == i % 2) {
              own.send(1 - own.rank(), 0, bytes, 0);
            } else {
              own.receive(1 - own.rank(), 0, bytes, arrival);
            }
          }
        };
    return run(place("a", "0-1", 2), program).check().orElseThrow();
  }

  @Test
  void theNetworkComesFromTheMessages() throws IOException {
    SelfCheck check = pingPong(i -> i < 20 ? MILLISECOND : 3 * MILLISECOND);
    assertThat(check.withinNode().latency()).isCloseTo(1e-3, within(1e-9));
    assertThat(check.withinNode().bandwidth()).isCloseTo(5e7, within(1.0));
    assertThat(check.error()).isCloseTo(0, within(1e-6));
  }

  @Test
  void stalledMessagesDoNotPassForASlowNetwork() throws IOException {
    SelfCheck check = pingPong(i -> i % 2 == 0 ? MILLISECOND : 9 * MILLISECOND);
    assertThat(check.error()).isCloseTo(-0.8, within(0.01));
    assertThat(check.failed()).isTrue();
  }

  @Test
  void aPauseIsLeftOutAndShowsInTheError() throws IOException {
    TracedRun run =
        run(
            place("a", "0-1", 2),
            own ->
                own.work("a", SECOND)
                    .pause(SECOND, 3 * SECOND)
                    .idleUntil(3 * SECOND)
                    .work("b", SECOND));
    assertThat(run.collections()).containsExactly(2, 2);
    assertThat(run.check().orElseThrow().error()).isCloseTo(-0.5, within(1e-6));
  }

  @Test
  void ranksShareCoresOnlyOnOneNodeAndWithTheSameBinding() {
    Placement placement =
        new Placement(
            List.of(
                place("a", "0", 2),
                place("a", "0", 2),
                place("a", "1,4-5", 3),
                place("b", "0-63", 4)));
    assertThat(placement.nodes).containsExactly(0, 0, 0, 1);
    assertThat(placement.pools).containsExactly(0, 0, 1, 2);
    assertThat(placement.cores()).isEqualTo(1 + 3 + 4);
  }
}
