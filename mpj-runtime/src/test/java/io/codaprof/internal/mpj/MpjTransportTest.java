package io.codaprof.internal.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import io.codaprof.internal.unification.Transport;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The framing alone; the end-to-end tests run it over real MPJ. */
class MpjTransportTest {
  /** Like smpdev: a send ends only when a receive, which must be large enough, has taken it. */
  private static final class Rendezvous implements Channel {
    private final ArrayDeque<byte[]> queue = new ArrayDeque<>();
    private int sent;
    private int taken;

    @Override
    public Transfer send(int peer, byte[] bytes, int offset, int length) {
      queue.add(Arrays.copyOfRange(bytes, offset, offset + length));
      int number = ++sent;
      return () -> taken >= number;
    }

    @Override
    public Transfer receive(int peer, byte[] into, int offset, int length) {
      int[] asked = {0};
      return () -> {
        if (asked[0]++ == 0 || queue.isEmpty()) {
          return false;
        }
        byte[] message = queue.remove();
        assertThat(message.length).isLessThanOrEqualTo(length);
        System.arraycopy(message, 0, into, offset, message.length);
        taken++;
        return true;
      };
    }
  }

  @Provide
  Arbitrary<List<Integer>> lengths() {
    return Arbitraries.oneOf(
            Arbitraries.integers().between(0, 10_000),
            Arbitraries.of(3899, 3900, 3901, Transport.MAX_FRAME_BYTES))
        .list()
        .ofMaxSize(5);
  }

  @Property(seed = "7", tries = 60)
  void framesComeWholeAndInOrder(@ForAll("lengths") List<Integer> lengths) throws IOException {
    Rendezvous channel = new Rendezvous();
    Transport sender = new MpjTransport(channel, 0, 2);
    Transport receiver = new MpjTransport(channel, 1, 2);
    List<byte[]> frames = new ArrayList<>();
    for (int length : lengths) {
      byte[] padded = new byte[length + 3];
      new Random(length).nextBytes(padded);
      sender.send(1, padded, length);
      frames.add(Arrays.copyOf(padded, length));
    }
    for (int i = 0; i < frames.size(); i++) {
      assertThat(sender.unsent(1)).isEqualTo(frames.size() - i);
      byte[] frame = null;
      for (int polls = 0; frame == null && polls < 10; polls++) {
        frame = receiver.poll(0);
      }
      assertThat(frame).isEqualTo(frames.get(i));
    }
    assertThat(sender.unsent(1)).isZero();
    assertThat(receiver.poll(0)).isNull();
  }
}
