package io.codaprof.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import coda.timed.Timed;
import coda.trace.Trace.Block;
import coda.trace.Trace.Completion;
import coda.trace.Trace.Receive;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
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
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceSchemaTest {
  private static final byte[] START = "CODATRAC\1".getBytes(StandardCharsets.UTF_8);
  private static final Path FORMAT_1 =
      Prerequisites.checkout().resolve("trace/src/test/resources/format-1/0.codalog");

  @Test
  void aLogOfFormat1IsStillRead() throws IOException {
    assertHoldsTheSample(FORMAT_1);
  }

  @Test
  void theReaderTakesWhatGeneratedClassesWrite(@TempDir Path directory) throws IOException {
    Block all = Block.parseFrom(blocksOf(FORMAT_1));
    List<Block.Builder> blocks =
        List.of(
            Block.newBuilder().setHeader(all.getHeader()),
            Block.newBuilder()
                .addAllRegions(all.getRegionsList())
                .addAllCallPaths(all.getCallPathsList())
                .addAllGroups(all.getGroupsList()),
            all.toBuilder().clearHeader().clearRegions().clearCallPaths().clearGroups());
    assertHoldsTheSample(write(directory, blocks));
  }

  @Test
  void format1ResolvesManyWildcardsAndIsRefusedByTheWalk(@TempDir Path directory)
      throws IOException {
    int count = 50_000;
    Block.Builder posts = Block.newBuilder();
    Block.Builder ends = Block.newBuilder();
    for (int request = 1; request <= count; request++) {
      posts.addReceives(Receive.newBuilder().setPeer(-1).setTag(-1).setRequest(request));
      if (request > 1) {
        ends.addCompletions(Completion.newBuilder().setTag(request).setRequest(request));
      }
    }
    Block.Builder first = Block.newBuilder();
    first.setHeader(coda.trace.Trace.Header.newBuilder().setRanks(1));
    write(directory, List.of(first, posts, ends));
    Trace trace = Trace.open(directory);
    TraceReader in = trace.readers().get(0);

    assertThat(in.envelopeOf((TraceEvent.Receive) in.next())).isNull();
    for (int request = 2; request <= count; request++) {
      assertThat(in.envelopeOf((TraceEvent.Receive) in.next()).tag()).isEqualTo(request);
    }
    assertThatThrownBy(trace::timedLogs).hasMessageContaining("format 1, without clock times");
  }

  @Test
  void theDefinitionsOfFormat2AreWhatTheSchemaSays(@TempDir Path directory) throws Exception {
    LogWriter log = new LogWriter(directory, SampleLog.HEADER, 2_000);
    int path = log.path(CallPaths.ROOT, RegionDef.THREADS, List.of());
    log.group(new CommunicatorGroup(SampleLog.HEADER, 5, 2, 0));
    ThreadWriter main = log.thread("main", CallPaths.ROOT, 1, 2);
    log.thread("worker", path, 3, 4).end(5, 6);
    log.clock(7, -8);
    log.pause(9, 10, "G1");
    log.refuse("Why.");
    log.flush(11);
    new Random(1).longs(2_000).forEach(id -> main.link(ThreadLink.ARRIVE, id, 12, 0));
    assertThat(log.end(13)).isEqualTo(LogEnd.SIZE_LIMIT);

    ByteBuffer in =
        ByteBuffer.wrap(Files.readAllBytes(Trace.fileOf(Trace.open(directory).folder(), 0)));
    Timed.Definitions.Builder all = Timed.Definitions.newBuilder();
    for (in.position(START.length); in.hasRemaining(); ) {
      int head = in.position();
      byte[] stored = new byte[in.getInt(head + 33)];
      in.position(head + 45).get(stored);
      assertThat(in.getInt(head + 37)).isEqualTo(checksumOf(stored));
      if (in.getInt(head + 1) == -1) {
        all.mergeFrom(in.get(head) == 1 ? Zstd.decompress(stored, 1 << 20) : stored);
      }
    }
    assertThat(SchemaFields.unset(Timed.class, all.build())).isEmpty();
    assertThat(all.getThreads(1)).extracting("callPath", "time", "cpu").containsExactly(1, 3L, 4L);
    assertThat(all.getThreadEnds(0)).extracting("thread", "time", "cpu").containsExactly(1, 5L, 6L);
    assertThat(all.getClockReadings(0)).extracting("time", "offset").containsExactly(7L, -8L);
    assertThat(all.getGroups(0).getMembersList()).containsExactly(2, 0);
  }

  private static Path write(Path directory, List<Block.Builder> blocks) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(START);
    for (Block.Builder block : blocks) {
      byte[] content = block.build().toByteArray();
      ByteBuffer head = ByteBuffer.allocate(9).put((byte) 0).putInt(content.length);
      file.write(head.putInt(checksumOf(content)).array());
      file.write(content);
    }
    return Files.write(directory.resolve("0.codalog"), file.toByteArray());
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
  void generatedClassesReadWhatTheSchemaSays() throws IOException {
    Block all = Block.parseFrom(blocksOf(FORMAT_1));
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
