package io.codaprof.internal.unification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExchangeTest {
  private static final Duration PATIENT = Duration.ofMinutes(2);

  /** A range of ranks, and the round after which it is complete if a merge takes one. */
  private record Range(int from, int to, int rounds) {}

  private static final class Ranges implements Reduction<Range> {
    int merges;

    @Override
    public byte[] encode(Range range) {
      return ByteBuffer.allocate(12)
          .putInt(range.from)
          .putInt(range.to)
          .putInt(range.rounds)
          .array();
    }

    @Override
    public Range decode(byte[] message) {
      ByteBuffer in = ByteBuffer.wrap(message);
      return new Range(in.getInt(), in.getInt(), in.getInt());
    }

    @Override
    public Range merge(Range lower, Range higher) throws IOException {
      ProtoReader.require(lower.to == higher.from, "the ranges are not neighbours");
      merges++;
      return new Range(lower.from, higher.to, Math.max(lower.rounds, higher.rounds) + 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"1,0,0", "2,1,1", "3,2,1", "7,3,2", "64,6,6", "100,7,6"})
  void aReductionTakesOneMessagePerRankInLogarithmicRounds(int size, int rounds, int longestChain)
      throws Exception {
    InProcessNetwork network = new InProcessNetwork(size);
    List<FutureTask<Range>> ranks = new ArrayList<>();
    for (int rank = 0; rank < size; rank++) {
      Neighbours links = new Neighbours(network.transport(rank), PATIENT);
      Range own = new Range(rank, rank + 1, 0);
      ranks.add(start(() -> links.reduce(Phase.CALL_PATHS, own, new Ranges())));
    }
    assertThat(ranks.get(0).get()).isEqualTo(new Range(0, size, rounds));
    assertThat(network.messages()).isEqualTo(size - 1);
    assertThat(network.rounds()).isEqualTo(longestChain);
  }

  @Test
  void oneThreadDrivesAMillionRanksWithFewPartialResults() throws IOException {
    Ranges ranges = new Ranges();
    int[] mostAlive = {0};
    Range all =
        Binomial.reduce(
            1 << 20,
            rank -> {
              mostAlive[0] = Math.max(mostAlive[0], rank + 1 - ranges.merges);
              return new Range(rank, rank + 1, 0);
            },
            ranges);
    assertThat(all).isEqualTo(new Range(0, 1 << 20, 20));
    assertThat(mostAlive[0]).isEqualTo(21);
  }

  @Test
  void aSenderStaysTwoFramesAheadOfAReceiverThatOnlyPolls() throws Exception {
    InProcessNetwork network = new InProcessNetwork(2);
    Neighbours child = new Neighbours(network.transport(1), PATIENT);
    Neighbours root = new Neighbours(network.transport(0), PATIENT);
    FutureTask<Boolean> sent =
        start(
            () -> {
              Outbound out = new Outbound(child, child.parent, Phase.VALUES);
              out.write(new byte[10 << 20]);
              out.finish();
              return true;
            });
    NeighbourLink link = root.children.get(0);
    for (int polls = 0; polls < 30 || link.inbox.size() < 2; polls++) {
      link.serve(Long.MAX_VALUE);
      Thread.sleep(10);
    }
    assertThat(link.inbox).hasSize(2);
    Inbound in = new Inbound(root, link, Phase.VALUES);
    in.copy(10 << 20, OutputStream.nullOutputStream());
    in.expectEnd();
    assertThat(sent.get()).isTrue();
  }

  @Test
  void aLargeMessageIsCompressedWhereZstdLoads() throws Exception {
    byte[] message = "call path ".repeat(300_000).getBytes(StandardCharsets.UTF_8);
    InProcessNetwork network = new InProcessNetwork(2);
    FutureTask<byte[]> received =
        start(
            () ->
                new Neighbours(network.transport(1), PATIENT)
                    .broadcast(Phase.ARRIVAL, new byte[0]));
    new Neighbours(network.transport(0), PATIENT).broadcast(Phase.ARRIVAL, message);
    assertThat(received.get()).isEqualTo(message);
    assertThat(network.bytes() < message.length / 10).isEqualTo(Zstd.available());
    assertThat(Zstd.available() || Runtime.version().feature() >= 24).isTrue();
  }

  @Test
  void zstdIsPrivateAndChecksItsInput() throws IOException {
    assertThatThrownBy(() -> Class.forName("com.github.luben.zstd.Zstd"))
        .isInstanceOf(ClassNotFoundException.class);
    byte[] compressed = Zstd.compress(new byte[1000]);
    assertThat(Zstd.decompress(compressed, 1000)).isEqualTo(new byte[1000]);
    assertThatThrownBy(() -> Zstd.decompress(compressed, 999))
        .hasMessageContaining("more than 999");
    assertThatThrownBy(() -> Zstd.decompress(new byte[20], 1000)).isInstanceOf(IOException.class);
  }

  @Test
  void anotherWireVersionIsNotCalledDamage() {
    byte[] frame = {2, 0, 0, 0, 0};
    CRC32 crc = new CRC32();
    crc.update(2);
    Frame.putInt(frame, 1, (int) crc.getValue());
    assertThatThrownBy(() -> Frame.check(frame, 0, 4))
        .hasMessageContaining("wire version: rank 0 has 1, rank 4 has 2");
  }

  private static <T> FutureTask<T> start(Callable<T> rank) {
    FutureTask<T> task = new FutureTask<>(rank);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
