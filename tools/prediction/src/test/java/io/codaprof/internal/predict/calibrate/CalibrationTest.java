package io.codaprof.internal.predict.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.codaprof.internal.predict.Script;
import io.codaprof.internal.predict.machine.Machine;
import io.codaprof.internal.predict.machine.MachineFile;
import io.codaprof.internal.predict.replay.Replay;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrationTest {
  private static final int TRIPS = 5;

  @ParameterizedTest
  @ValueSource(longs = {-1, 131_064, Long.MAX_VALUE})
  void aReplayOnTheWrittenFileGivesBackTheMeasuredTimes(long limit, @TempDir Path directory)
      throws IOException {
    SortedMap<Long, Double> oneWay = new TreeMap<>();
    for (long bytes = 8; bytes <= 2 << 20; bytes *= 8) {
      oneWay.put(bytes, 2 * 3e-6 + (bytes > limit ? 3 : 1) * 11e-6 + bytes / 2.5e9);
    }
    Calibration fit = Calibration.fit(new Timings(oneWay, 3e-6, limit));
    assertThat(fit.line().latency()).isCloseTo(11e-6, withinPercentage(1e-6));
    assertThat(fit.line().bandwidth()).isCloseTo(2.5e9, withinPercentage(1e-6));
    assertThat(fit.largestError()).isLessThan(1e-9);

    String text = MachineText.of(fit, "niodev", 2, List.of("A remark."));
    Machine machine = MachineFile.read(Files.writeString(directory.resolve("here.toml"), text));
    assertThat(machine.eagerLimit()).isEqualTo(limit);
    for (Map.Entry<Long, Double> each : oneWay.entrySet()) {
      assertThat(Replay.run(pingPong(directory, each.getKey()), machine, directory).seconds())
          .isCloseTo(2 * TRIPS * each.getValue(), withinPercentage(0.01));
    }
  }

  private static Trace pingPong(Path directory, long bytes) throws IOException {
    return Script.trace(
        directory,
        2,
        script -> {
          for (int turn = 0; turn < 2 * TRIPS; turn++) {
            if (turn % 2 == script.rank) {
              script.send(1 - script.rank, bytes);
            } else {
              script.receive(1 - script.rank);
            }
          }
        });
  }

  @Test
  void slowLargeMessagesDoNotDistortTheSmallOnes() throws IOException {
    Calibration fit = fit(1e-6, Map.of(8L, 10e-6, 1000L, 11e-6, 100_000L, 110e-6, 1L << 20, 15e-4));
    assertThat(fit.oneWay(8)).isCloseTo(10e-6, withinPercentage(3));
    assertThat(fit.largestError()).isBetween(0.1, 0.25);
  }

  @Test
  void aSendThatSeemsLongerThanTheTripLeavesNoNegativeLatency() throws IOException {
    Calibration fit = fit(40e-6, Map.of(8L, 10e-6, 1000L, 10e-6, 1L << 20, 1e-3));
    assertThat(fit.overhead()).isEqualTo(5e-6);
    assertThat(fit.line().latency()).isZero();
    assertThat(fit.largestError()).isLessThan(0.1);
  }

  @Test
  void refusesTimesThatFallWithTheSize() {
    assertThatThrownBy(() -> fit(1e-6, Map.of(8L, 2e-3, 1L << 20, 1e-3)))
        .hasMessageContaining("idle machine");
  }

  @Test
  void readsTheMediansOfTheSamples() throws IOException {
    String text =
        "ping-pong 1,one-way 8 9,one-way 64 4,send 1,one-way 8 2,one-way 8 3e0,eager 131064";
    assertThat(Timings.parse(List.of(text.split(",", -1))))
        .isEqualTo(new Timings(new TreeMap<>(Map.of(8L, 3.0, 64L, 4.0)), 1, 131_064));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ping-pong 2", "ping-pong 1,send 1", "ping-pong 1,send x", "ping-pong 1,"})
  void refusesOtherResults(String text) {
    assertThatThrownBy(() -> Timings.parse(List.of(text.split(",", -1))))
        .hasMessageContaining("cannot use the result");
  }

  private static Calibration fit(double send, Map<Long, Double> oneWay) throws IOException {
    return Calibration.fit(new Timings(new TreeMap<>(oneWay), send, -1));
  }
}
