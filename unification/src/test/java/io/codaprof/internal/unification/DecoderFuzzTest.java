package io.codaprof.internal.unification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.systemtree.SystemTree;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever the bytes, a decoder returns or throws a clear IOException, and allocates little. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DecoderFuzzTest {
  private static final int TRIES = Integer.getInteger("fuzz.tries", 5000);
  private static final long MOST_BYTES = 16 << 20;
  private static final byte[] HUGE_NUMBER = {-1, -1, -1, -1, 7};
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Random random = new Random(6);

  private interface Sample {
    byte[] next() throws IOException;
  }

  private interface Decoder {
    void decode(byte[] bytes) throws IOException;
  }

  @Test
  void arrival() throws IOException {
    StartBarrier own = new StartBarrier(300, "1.0", Map.of("A", "\uD83D", "B", "on"));
    fuzz(
        () -> StartBarrier.REDUCTION.encode(own),
        bytes -> StartBarrier.REDUCTION.merge(own, StartBarrier.REDUCTION.decode(bytes)));
  }

  @Test
  void definitions() throws IOException {
    fuzz(
        () -> Definitions.REDUCTION.encode(DefinitionsTest.random(random)),
        bytes -> {
          Definitions all =
              DefinitionsTest.random(random).merge(Definitions.REDUCTION.decode(bytes));
          for (int metric = 0; metric < all.metrics().size(); metric++) {
            assertThat(all.storedRows(metric).length).isLessThanOrEqualTo(all.tree().size());
          }
        });
  }

  @Test
  void callTree() throws IOException {
    fuzz(
        () -> CallTreeCodec.encode(DefinitionsTest.random(random).tree()).toBytes(),
        bytes -> CallTreeCodec.decode(new ProtoReader(bytes)).rowOrder(true));
  }

  @Test
  void systemTree() throws IOException {
    SystemTreeReduction codec = new SystemTreeReduction();
    fuzz(
        () -> {
          int nodes = 1 + random.nextInt(5);
          int block = 1 + random.nextInt(4);
          return codec.encode(
              Binomial.reduce(
                  1 + random.nextInt(24), i -> process(i + 1, i / block % nodes), codec));
        },
        bytes -> codec.merge(process(0, 0), codec.decode(bytes)));
  }

  @Test
  void labels() throws IOException {
    ProcessLabels.Label label = new ProcessLabels.Label("main \uD83D", Map.of("k", "v"));
    ProcessLabels labels = new ProcessLabels(7, Map.of("a", "b"), List.of(label, label));
    fuzz(labels::encode, ProcessLabels::decode);
  }

  @Test
  void zstd() throws IOException {
    assumeTrue(Zstd.available());
    byte[] compressed =
        Zstd.compress(Definitions.REDUCTION.encode(DefinitionsTest.random(new Random(1))));
    fuzz(() -> compressed, bytes -> Zstd.decompress(bytes, 1 << 30));
  }

  @Test
  void frames() throws IOException {
    fuzz(
        () -> {
          byte[] frame = Frame.ofText("\0" + "x".repeat(random.nextInt(9)));
          Frame.seal(frame, frame.length, Phase.ARRIVAL, (byte) random.nextInt(7), 0);
          return frame;
        },
        bytes -> {
          if (bytes.length >= Frame.HEADER_BYTES && random.nextInt(4) > 0) {
            Frame.seal(bytes, bytes.length, Phase.ARRIVAL, Frame.status(bytes), 0);
          }
          byte[] last = Frame.ofText("");
          Frame.seal(last, last.length, Phase.ARRIVAL, Frame.LAST, 1);
          InProcessNetwork network = new InProcessNetwork(2);
          network.transport(1).send(0, bytes, bytes.length);
          network.transport(1).send(0, last, last.length);
          Neighbours links = new Neighbours(network.transport(0), Duration.ofMillis(1));
          Messages.receive(links, links.children.get(0), Phase.ARRIVAL);
        });
  }

  private void fuzz(Sample sample, Decoder decoder) throws IOException {
    int refused = 0;
    for (int i = 0; i < TRIES; i++) {
      byte[] bytes = sample.next();
      for (int changes = 1 + random.nextInt(3); changes > 0 && bytes.length > 0; changes--) {
        bytes = mutate(bytes);
      }
      long before = THREADS.getCurrentThreadAllocatedBytes();
      try {
        decoder.decode(bytes);
      } catch (IOException e) {
        assertThat(e.getMessage()).isNotBlank();
        refused++;
      }
      assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(MOST_BYTES);
    }
    assertThat(refused).isPositive();
  }

  private byte[] mutate(byte[] bytes) {
    int at = random.nextInt(bytes.length);
    int from = random.nextInt(bytes.length);
    return switch (random.nextInt(8)) {
      case 0 -> Arrays.copyOf(bytes, at);
      case 1 -> splice(bytes, at, 1, new byte[0]);
      case 2 -> splice(bytes, at, 1, HUGE_NUMBER);
      case 3 -> splice(bytes, at, 0, Arrays.copyOfRange(bytes, from, from + random.nextInt(20)));
      case 4 -> splice(bytes, at, 1, new byte[] {(byte) random.nextInt(256)});
      case 5 -> splice(bytes, at, 1, new byte[] {(byte) (bytes[at] ^ 1 << random.nextInt(8))});
      default -> splice(bytes, at, 1, new byte[] {(byte) random.nextInt(6)});
    };
  }

  private static byte[] splice(byte[] bytes, int at, int removed, byte[] added) {
    byte[] result = Arrays.copyOf(bytes, bytes.length - removed + added.length);
    System.arraycopy(added, 0, result, at, added.length);
    System.arraycopy(bytes, at + removed, result, at + added.length, bytes.length - at - removed);
    return result;
  }

  private static SystemTree process(int rank, int node) {
    return SystemTree.ofProcess(
        List.of(new Level("machine", "m"), new Level("node", "n" + node)), rank, 1 + node % 2);
  }
}
