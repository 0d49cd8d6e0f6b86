package io.codaprof.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MessageMatcherTest {
  private static final Envelope ENVELOPE = new Envelope(1, 0, 7, false);

  private final AtomicInteger created = new AtomicInteger();
  private final MessageMatcher<Integer> matcher =
      new MessageMatcher<>(envelope -> created.getAndIncrement());

  @Test
  void equalEnvelopesMatchInOrderWhicheverSideComesFirst() {
    assertThat(matcher.send(ENVELOPE)).isEqualTo(0);
    assertThat(matcher.send(ENVELOPE)).isEqualTo(1);
    assertThat(matcher.receive(ENVELOPE)).isEqualTo(0);
    assertThat(matcher.receive(ENVELOPE)).isEqualTo(1);
    assertThat(matcher.receive(ENVELOPE)).isEqualTo(2);
    assertThat(matcher.send(ENVELOPE)).isEqualTo(2);
  }

  @Test
  void aCollectiveDoesNotTakeTheProgramsMessage() {
    matcher.send(ENVELOPE);
    assertThat(matcher.receive(new Envelope(1, 0, 7, true))).isEqualTo(1);
    assertThat(matcher.receive(ENVELOPE)).isEqualTo(0);
  }

  @Test
  void aProbeSeesOnlyUnreceivedSendsAndTakesNone() {
    matcher.receive(ENVELOPE);
    assertThat(matcher.probe(ENVELOPE)).isNull();
    matcher.send(ENVELOPE);
    matcher.send(ENVELOPE);
    assertThat(matcher.probe(ENVELOPE)).isEqualTo(1);
    assertThat(matcher.receive(ENVELOPE)).isEqualTo(1);
  }
}
