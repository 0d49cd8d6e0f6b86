package io.codaprof.internal.systemtree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.codaprof.internal.systemtree.proto.EncodedTree;
import io.codaprof.internal.systemtree.proto.Run;
import io.codaprof.internal.testing.SchemaFields;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EncodingTest {
  private static final long[] EXTREMES = {
    0, 1, 2, 3, 9, -1, -2, 1 << 30, Integer.MAX_VALUE, 1L << 62, Long.MAX_VALUE, Long.MIN_VALUE
  };

  @Test
  void aMessageFromGeneratedClassesMeansWhatTheSchemaSays() throws IOException {
    byte[] message =
        message(
            nodes(0, "cluster", 1, 0).setClassName("machine"),
            nodes(1, "r1", 2, -4).setClassName("rack").addNameStrides(2),
            nodes(2, "n08", 2, 1),
            processes(3, 4, 2, 2).setLocations(3));
    List<Placed> system = new ArrayList<>();
    for (int rank : new int[] {4, 6}) {
      system.add(Placed.on(rank, 3, "r1", "n08"));
      system.add(Placed.on(rank + 1, 3, "r1", "n09"));
      system.add(Placed.on(rank - 4, 3, "r2", "n10"));
      system.add(Placed.on(rank - 3, 3, "r2", "n11"));
    }

    Expansion.of(SystemTree.decode(message)).assertMatches(system);
    assertThat(Placed.merged(system).encode()).isEqualTo(message);
  }

  @Property(seed = "4", tries = 100)
  void generatedClassesReadAndWriteTheSameBytes(@ForAll Random random) throws IOException {
    SystemTree tree = Placed.merged(RandomSystems.system(random));

    List<Run> runs = EncodedTree.parseFrom(tree.encode()).getRunsList();

    assertThat(runs).hasSize(tree.recordCount());
    assertThat(message(runs)).isEqualTo(tree.encode());
  }

  @Test
  void everyFieldMeansWhatTheSchemaSays() throws Exception {
    // Two racks of three nodes, each with two processes of seven locations. Ranks begin at 5.
    List<Placed> processes = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      processes.add(Placed.on(5 + i, 7, "r" + (1 + i / 6), "n" + (1 + i / 2)));
    }
    SystemTree tree = Placed.merged(processes);
    List<Run> runs =
        List.of(
            nodes(0, 1, "machine", "cluster").build(),
            nodes(1, 2, "rack", "r1").setRankStride(6).addNameStrides(3).build(),
            nodes(2, 3, "node", "n1").setRankStride(2).build(),
            nodes(3, 2, "", "").setRankStride(1).setFirstRank(5).setLocations(7).build());
    EncodedTree read = EncodedTree.parseFrom(tree.encode());

    assertThat(read.getRunsList()).isEqualTo(runs);
    assertThat(SystemTree.decode(message(runs)).encode()).isEqualTo(tree.encode());
    assertThat(SchemaFields.unset(EncodedTree.class, read)).isEmpty();
    assertThat(SchemaFields.unset(Run.class, read)).isEmpty();
  }

  private static Run.Builder nodes(int depth, int count, String className, String firstName) {
    return Run.newBuilder()
        .setDepth(depth)
        .setCount(count)
        .setClassName(className)
        .setFirstName(firstName);
  }

  @Test
  void everyFlippedBitAndEveryTruncationIsRefused() {
    byte[] message = Placed.merged(List.of(Placed.on(0, 2, "a1"), Placed.on(5, 1, "b"))).encode();
    for (int bit = 0; bit < 8 * message.length; bit++) {
      byte[] damaged = message.clone();
      damaged[bit / 8] ^= (byte) (1 << bit % 8);
      assertRefused("", damaged);
    }
    for (int length = 0; length < message.length; length++) {
      assertRefused("", Arrays.copyOf(message, length));
    }
    assertRefused("checksum", Arrays.copyOf(message, message.length + 1));
  }

  @Test
  void anotherVersionIsNamed() {
    byte[] message = Placed.on(0, 1, "n").tree().encode();
    message[1] = 2;

    assertRefused("version 2, not 1", message);
  }

  @Test
  void impossibleTreesWithAGoodChecksumAreRefused() {
    Run.Builder node = nodes(0, "n1", 1, 0);
    Run.Builder process = processes(1, 0, 1, 0);
    assertRefused("empty", message());
    assertRefused("empty", message(node));
    assertRefused("no node", message(processes(0, 0, 1, 0)));
    assertRefused("no parent", message(node, process, processes(3, 1, 1, 0)));
    assertRefused("repeated", message(node, process, node, processes(1, 1, 1, 0)));
    assertRefused("more processes", message(node, process, nodes(0, "n2", 1, 0), process));
    assertRefused(
        "rank 0 twice", message(node, processes(1, 0, 2, 9), nodes(0, "n2", 1, 0), process));
    assertRefused("twice", message(nodes(0, "n1", 2, 10), processes(1, 0, 2, 10)));
    assertRefused("out of range", message(nodes(0, "n1", 2, -1), process));
    assertRefused("no number", message(nodes(0, "login", 2, 1), process));
    assertRefused("too large", message(nodes(0, "n1", 9, Long.MAX_VALUE), process));
  }

  @Test
  void aFewBytesCannotDemandMillionsOfRanges() {
    List<Run> runs = new ArrayList<>();
    for (int depth = 0, stride = 1; depth < 12; depth++, stride *= 5) {
      runs.add(nodes(depth, "n1", 4, stride).build());
    }
    runs.add(processes(12, 0, 1, 0).build());

    assertRefused("scattered", message(runs));
  }

  /** Damage behind a good checksum reaches the checks of structure. */
  @Test
  void fuzzedMessagesAreRefusedOrAreSoundTrees() throws IOException {
    Random random = new Random(5);
    int accepted = 0;
    int refused = 0;
    for (int round = 0; round < 150; round++) {
      byte[] original = Placed.merged(RandomSystems.system(random)).encode();
      for (int attempt = 0; attempt < 40; attempt++) {
        byte[] fuzzed =
            attempt % 2 == 0 ? fuzzBytes(original, random) : fuzzField(original, random);
        SystemTree tree;
        try {
          tree = SystemTree.decode(fuzzed);
        } catch (MalformedSystemTreeException expected) {
          refused++;
          continue;
        }
        accepted++;
        assertSound(tree);
      }
    }
    assertThat(accepted).isGreaterThan(300);
    assertThat(refused).isGreaterThan(300);
  }

  private static void assertSound(SystemTree tree) throws IOException {
    long last = tree.elementCount() - 1;
    assertThat(tree.indexOf(tree.elementAt(last))).isEqualTo(last);
    if (last < 300) {
      Expansion expansion = Expansion.of(tree);
      expansion.assertMatches(expansion.processes);
    }
  }

  private static byte[] fuzzBytes(byte[] original, Random random) {
    byte[] bytes = original.clone();
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      bytes[random.nextInt(bytes.length - 5)] =
          (byte) random.nextInt(random.nextBoolean() ? 8 : 256);
    }
    return seal(bytes);
  }

  private static byte[] fuzzField(byte[] original, Random random) throws IOException {
    List<Run> runs = new ArrayList<>(EncodedTree.parseFrom(original).getRunsList());
    int index = random.nextInt(runs.size());
    Run.Builder run = runs.get(index).toBuilder();
    long value = EXTREMES[random.nextInt(EXTREMES.length)];
    runs.set(
        index,
        switch (random.nextInt(7)) {
          case 0 -> run.setDepth((int) value).build();
          case 1 -> run.setCount((int) value).build();
          case 2 -> run.setRankStride(value).build();
          case 3 -> run.setFirstName("n" + value).build();
          case 4 -> run.clearNameStrides().addNameStrides(value).build();
          case 5 -> run.setFirstRank((int) value).build();
          default -> run.setLocations((int) value).build();
        });
    return message(runs);
  }

  private static void assertRefused(String reason, byte[] message) {
    assertThatExceptionOfType(MalformedSystemTreeException.class)
        .isThrownBy(() -> SystemTree.decode(message))
        .withMessageContaining(reason);
  }

  private static Run.Builder nodes(int depth, String name, int count, long stride) {
    return Run.newBuilder()
        .setDepth(depth)
        .setClassName("node")
        .setFirstName(name)
        .setCount(count)
        .setRankStride(stride);
  }

  private static Run.Builder processes(int depth, int firstRank, int count, long stride) {
    return Run.newBuilder()
        .setDepth(depth)
        .setFirstRank(firstRank)
        .setCount(count)
        .setRankStride(stride)
        .setLocations(1);
  }

  private static byte[] message(Run.Builder... runs) {
    return message(Arrays.stream(runs).map(Run.Builder::build).toList());
  }

  private static byte[] message(List<Run> runs) {
    return seal(
        EncodedTree.newBuilder()
            .setVersion(1)
            .addAllRuns(runs)
            .setChecksum(0)
            .build()
            .toByteArray());
  }

  private static byte[] seal(byte[] message) {
    CRC32 crc = new CRC32();
    crc.update(message, 0, message.length - 5);
    ByteBuffer.wrap(message)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(message.length - 4, (int) crc.getValue());
    return message;
  }
}
