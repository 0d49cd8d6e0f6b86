package io.codaprof.internal.waiting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.codaprof.internal.unification.InProcessNetwork;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockExchangeTest {
  /** A question takes 100 µs to the child, and the answer 60 µs. */
  @ParameterizedTest
  @CsvSource({
    "0, 0, 0",
    "5000000000, 0, 5000000000",
    "-5000000000, 3000, -4999997000",
    "5000000000, 9000000000, 5000020000",
    "0, 9000000000, 20000"
  })
  void theTimeOfDayCountsOnlyWithinTheRoundTrip(long offset, long errorOfDay, long found)
      throws IOException {
    long[] now = {0};
    ByteBuffer[] last = {null};
    ClockExchange.Lines child =
        new ClockExchange.Lines() {
          @Override
          public void send(int peer, byte[] message) {
            now[0] += 100_000;
            last[0] = ByteBuffer.wrap(message);
          }

          @Override
          public byte[] receive(int peer) {
            long read = now[0] + offset;
            now[0] += 60_000;
            return ByteBuffer.allocate(16).putLong(read).putLong(-offset - errorOfDay).array();
          }
        };
    ClockExchange.Clocks parent =
        new ClockExchange.Clocks() {
          @Override
          long nanos() {
            return now[0];
          }

          @Override
          long dayAhead() {
            return 0;
          }
        };
    new ClockExchange(child, parent).handDown(0, 2, 77);
    assertThat(new SharedEpoch(last[0].getLong(), last[0].getLong()))
        .isEqualTo(new SharedEpoch(77 + found, found));
  }

  @Test
  void aRankThatTakesNoPartEndsTheWait() {
    assertThatThrownBy(
            () ->
                ClockExchange.atStart(new InProcessNetwork(2).transport(0), Duration.ofMillis(20)))
        .hasMessage("no answer from rank 1");
  }
}
