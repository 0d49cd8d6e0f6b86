package io.codaprof.internal.predict.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    Path logs = Files.createTempDirectory(directory, "run");
    for (int rank = 0; rank < 2; rank++) {
      SyntheticThread.write(logs, new Header("1", rank, 2, 0, place), program);
    }
    return TracedRun.of(Trace.open(logs), directory, Progress.NONE);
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
  void ranksThatSharedACoreShareItAgain() throws IOException {
    Consumer<SyntheticThread> halfSpeed =
        own -> own.work("a", SECOND).idleUntil(2 * SECOND).work("b", 1);
    SelfCheck shared = run(place("a", "1", 2), halfSpeed).check().orElseThrow();
    assertThat(shared.cores()).isEqualTo(1);
    assertThat(shared.error()).isCloseTo(0, within(1e-6));
    SelfCheck apart = run(place("a", "0-1", 2), halfSpeed).check().orElseThrow();
    assertThat(apart.error()).isCloseTo(-0.5, within(1e-6));
  }
}
