package io.codaprof.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;

import coda.trace.Trace.Block;
import io.codaprof.internal.testing.Prerequisites;
import io.codaprof.internal.testing.SchemaFields;
import io.codaprof.internal.unification.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceSchemaTest {
  private static final byte[] START = "CODATRAC\1".getBytes(StandardCharsets.UTF_8);

  @Test
  void aLogOfFormat1IsStillRead() throws IOException {
    Path file = Prerequisites.checkout().resolve("trace/src/test/resources/format-1/0.codalog");
    assertHoldsTheSample(file);
  }

  @Test
  void theReaderTakesWhatGeneratedClassesWrite(@TempDir Path directory) throws IOException {
    Block all = Block.parseFrom(blocksOf(SampleLog.write(directory)));
    List<Block.Builder> blocks =
        List.of(
            Block.newBuilder().setHeader(all.getHeader()),
            Block.newBuilder()
                .addAllRegions(all.getRegionsList())
                .addAllCallPaths(all.getCallPathsList())
                .addAllGroups(all.getGroupsList()),
            all.toBuilder().clearHeader().clearRegions().clearCallPaths().clearGroups());
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(START);
    for (Block.Builder block : blocks) {
      byte[] content = block.build().toByteArray();
      ByteBuffer head = ByteBuffer.allocate(9).put((byte) 0).putInt(content.length);
      file.write(head.putInt(checksumOf(content)).array());
      file.write(content);
    }
    assertHoldsTheSample(Files.write(directory.resolve("0.codalog"), file.toByteArray()));
  }

  @Test
  void theSamplesUseEveryField(@TempDir Path directory) throws Exception {
    // The first sample has the defaults of these: it is rank 0's, and has one group.
    Header header = new Header("a2", 2, 3, 7, Map.of());
    try (TraceWriter out = new TraceWriter(directory, header)) {
      for (int context : new int[] {5, 6}) {
        CommunicatorGroup group = new CommunicatorGroup(header, context, 2, 0);
        out.write(
            new TraceEvent.Collective(TraceEvent.Operation.BARRIER, group, 0, 0, new int[0], 0, 0));
      }
    }
    Block first = Block.parseFrom(blocksOf(SampleLog.write(directory)));
    Path file = Trace.fileOf(Trace.folderOf(directory, header.runId()), 2);
    Block second = Block.parseFrom(blocksOf(file));

    assertThat(second.getHeader().getRank()).isEqualTo(2);
    assertThat(second.getCollectives(1).getGroup()).isEqualTo(1);
    assertThat(new UntimedReader(file, new HashMap<>()).header()).isEqualTo(header);
    assertThat(SchemaFields.unset(coda.trace.Trace.class, first, second)).isEmpty();
  }

  private static void assertHoldsTheSample(Path file) throws IOException {
    TraceReader in = new UntimedReader(file, new HashMap<>());
    List<TraceEvent> read = new ArrayList<>();
    for (TraceEvent event = in.next(); event != null; event = in.next()) {
      read.add(event);
    }
    assertThat(in.header()).isEqualTo(SampleLog.HEADER);
    assertThat(read).usingRecursiveComparison().isEqualTo(SampleLog.events());
    assertThat(in.paths().region(2).name()).isEqualTo("MPI_Finalize");
    assertThat(in.paths().region(in.paths().parent(2)).name()).isEqualTo("solve");
  }

  @Test
  void generatedClassesReadWhatTheSchemaSays(@TempDir Path directory) throws IOException {
    Block all = Block.parseFrom(blocksOf(SampleLog.write(directory)));
    assertThat(all.getHeader())
        .extracting("rank", "ranks", "startedAtMillis", "fileAttributesCount")
        .containsExactly(0, 3, 7L, 1);
    assertThat(all.getHeader().getRunId().toStringUtf8()).isEqualTo("a1");
    assertThat(all.getRegionsList())
        .extracting(region -> region.getName().toStringUtf8())
        .containsExactly("PROGRAM", "solve", "MPI_Finalize");
    assertThat(all.getCallPaths(1)).extracting("parent", "region").containsExactly(1, 2);
    assertThat(all.getWork(0))
        .extracting("callPath", "nanos", "visits")
        .containsExactly(1, 500L, 2L);
    assertThat(all.getCalls(0).getCallPath()).isEqualTo(2);
    assertThat(all.getSends(0))
        .extracting("context", "peer", "tag", "request", "bytes", "mode")
        .containsExactly(3, 1, 9, 4L, 64L, 2);
    assertThat(all.getReceives(0))
        .extracting("context", "peer", "tag", "request")
        .containsExactly(5, -1, -1, 6L);
    assertThat(all.getCompletions(0))
        .extracting("peer", "tag", "request")
        .containsExactly(2, 8, 6L);
    assertThat(all.getProbes(0)).extracting("context", "peer", "tag").containsExactly(3, 1, 7);
    assertThat(all.getGroups(0))
        .extracting("context", "membersList")
        .containsExactly(5, List.of(2, 0));
    assertThat(all.getCollectives(0))
        .extracting("operation", "group", "root", "bytes", "bytesSent", "bytesReceived")
        .containsExactly(11, 0, 1, 16L, 17L, 24L);
    assertThat(all.getCollectives(0).getSizesList()).containsExactly(8, 16);
    assertThat(all.getEnd())
        .extracting("otherThreadsNanos", "blockedNanos", "spinNanos")
        .containsExactly(11L, 12L, 13L);
    assertThat(all.getRefusal().getReason().toStringUtf8()).isEqualTo("Why.");
  }

  /** Unpacks the container as the head of trace.proto describes it. */
  private static byte[] blocksOf(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    assertThat(bytes).startsWith(START);
    ByteArrayOutputStream blocks = new ByteArrayOutputStream();
    for (ByteBuffer in = ByteBuffer.wrap(bytes).position(START.length); in.hasRemaining(); ) {
      boolean zstd = in.get() == 1;
      byte[] stored = new byte[in.getInt()];
      int checksum = in.getInt();
      in.get(stored);
      assertThat(checksumOf(stored)).isEqualTo(checksum);
      blocks.write(zstd ? Zstd.decompress(stored, 1 << 20) : stored);
    }
    return blocks.toByteArray();
  }

  private static int checksumOf(byte[] stored) {
    CRC32C crc = new CRC32C();
    crc.update(stored);
    return (int) crc.getValue();
  }
}
