package io.codaprof.internal.snapshot;

import static io.codaprof.internal.snapshot.Snapshots.content;
import static io.codaprof.internal.snapshot.Snapshots.decode;
import static io.codaprof.internal.snapshot.Snapshots.encode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.codaprof.internal.aggregation.Reaggregation;
import io.codaprof.internal.finalization.Finalization;
import io.codaprof.internal.finalization.ProfileTarget;
import io.codaprof.internal.finalization.Profiles;
import io.codaprof.internal.finalization.RankProfile;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.Clustering;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.unification.Zstd;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotFormatTest {
  private static final int FIRST_BLOCK = 9;
  private static final int FIRST_CONTENT = 14;

  @Property(tries = 100, seed = "6")
  void aSnapshotComesBackAsItWas(@ForAll long seed) throws IOException {
    Snapshot snapshot = Snapshots.of(3, Profiles.random(seed));
    assertThat(content(decode(encode(snapshot)))).isEqualTo(content(snapshot));
  }

  @Test
  void aLocationMaySpanBlocks() throws IOException {
    Snapshot snapshot = Snapshots.of(0, Profiles.wide(2, 2000));
    assertThat(content(decode(encode(snapshot)))).isEqualTo(content(snapshot));
  }

  @Test
  void versionOneOpensForEver() throws IOException {
    try (InputStream in = SnapshotFormatTest.class.getResourceAsStream("/version-1.snapshot")) {
      assertThat(content(SnapshotDecoder.read(in))).isEqualTo(content(Snapshots.sample()));
    }
  }

  @Test
  void aNewerVersionAsksForANewerCoda() throws IOException {
    byte[] bytes = encode(Snapshots.sample());
    bytes[FIRST_BLOCK - 1] = 3;
    assertThatIOException().isThrownBy(() -> decode(bytes)).withMessageContaining("newer Coda");
  }

  @Test
  void everyCutAndEveryChangedByteIsNoticed() throws IOException {
    byte[] whole = encode(Snapshots.sample());
    for (int at = 0; at < whole.length; at++) {
      byte[] cut = Arrays.copyOf(whole, at);
      byte[] changed = whole.clone();
      changed[at] ^= (byte) (1 << at % 8);
      assertThatIOException().isThrownBy(() -> decode(cut));
      assertThatIOException().isThrownBy(() -> decode(changed));
    }
  }

  @Test
  void whateverPassesWithARepairedChecksumCanBeWritten(@TempDir Path directory) throws IOException {
    byte[] compressed = encode(Snapshots.sample());
    List<byte[]> originals = List.of(compressed, plain(compressed));
    assertThat(content(decode(originals.get(1)))).isEqualTo(content(Snapshots.sample()));
    Random random = new Random(6);
    List<Aggregation> strategies = List.of(Aggregation.values());
    int decoded = 0;
    int rounds = Integer.getInteger("fuzz.rounds", 2500);
    for (int round = 0; round < rounds; round++) {
      byte[] bytes = originals.get(round % 4 == 0 ? 0 : 1).clone();
      for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
        int at = FIRST_BLOCK + random.nextInt(bytes.length - FIRST_BLOCK);
        bytes[at] =
            (byte) (random.nextBoolean() ? random.nextInt() : bytes[at] + random.nextInt(5) - 2);
      }
      Snapshot snapshot;
      try {
        snapshot = decode(sealed(bytes));
      } catch (IOException refused) {
        assertThat(refused.getMessage()).isNotBlank().hasLineCount(1);
        continue;
      }
      write(
          snapshot,
          strategies.get(decoded++ % strategies.size()),
          directory.resolve(round + ".cubex"));
    }
    assertThat(decoded).isBetween(100, rounds - 100);
  }

  private static void write(Snapshot it, Aggregation strategy, Path file) throws IOException {
    boolean apart = it.profile().locations().stream().allMatch(each -> each.threads() == 1);
    ProcessProfile profile;
    try {
      profile =
          Reaggregation.of(it.aggregation(), strategy, it.profile().metrics(), apart)
              .apply(it.profile(), Clustering.DEFAULT);
    } catch (Reaggregation.UnfitException refused) {
      profile = it.profile();
    }
    List<RankProfile> processes = List.of(new RankProfile(it.rank(), it.systemPath(), profile));
    ProfileTarget output = new ProfileTarget(file, strategy, false, it.fileAttributes());
    assertThat(Finalization.write(processes, output).failure()).as(file.toString()).isEmpty();
    Files.delete(file);
  }

  /** The same snapshot of one block as a rank without Zstd writes it. */
  private static byte[] plain(byte[] compressed) throws IOException {
    byte[] block = Arrays.copyOfRange(compressed, FIRST_CONTENT, compressed.length - 4);
    byte[] content = compressed[FIRST_BLOCK] == 0 ? block : Zstd.decompress(block, 1 << 20);
    ByteBuffer file = ByteBuffer.allocate(FIRST_CONTENT + content.length + 4);
    file.put(compressed, 0, FIRST_BLOCK).put((byte) 0).putInt(content.length).put(content);
    return sealed(file.array());
  }

  private static byte[] sealed(byte[] file) {
    CRC32C checksum = new CRC32C();
    checksum.update(file, 0, file.length - 4);
    ByteBuffer.wrap(file).putInt(file.length - 4, (int) checksum.getValue());
    return file;
  }
}
