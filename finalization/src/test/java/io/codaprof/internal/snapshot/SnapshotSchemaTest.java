package io.codaprof.internal.snapshot;

import static com.google.protobuf.ByteString.copyFromUtf8;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import coda.snapshot.Snapshot.Block;
import coda.snapshot.Snapshot.Cells;
import coda.snapshot.Snapshot.Header;
import coda.snapshot.Snapshot.Location;
import com.google.protobuf.ByteString;
import io.codaprof.internal.profile.Aggregation;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Column;
import io.codaprof.internal.profile.LocationValues;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ProcessProfile;
import io.codaprof.internal.profile.ProfileLocation;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.systemtree.Level;
import io.codaprof.internal.testing.SchemaFields;
import io.codaprof.internal.unification.Zstd;
import io.codaprof.internal.unification.generated.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

/** Checks the encoder and decoder against protoc's classes for snapshot.proto. */
class SnapshotSchemaTest {
  private static final byte[] START = "CODASNAP\2".getBytes(US_ASCII);

  @Test
  void theSampleUsesEveryField() throws ReflectiveOperationException {
    assertThat(SchemaFields.unset(coda.snapshot.Snapshot.class, generated())).isEmpty();
  }

  @Test
  void generatedClassesReadWhatTheEncoderWrites() throws IOException {
    assertThat(Block.parseFrom(blocksOf(Snapshots.encode(own())))).isEqualTo(generated());
  }

  @Test
  void theDecoderReadsWhatGeneratedClassesWrite() throws IOException {
    assertThat(Snapshots.content(Snapshots.decode(fileOf(generated()))))
        .isEqualTo(Snapshots.content(own()));
  }

  @Test
  void swappedFieldsAreFound() throws IOException {
    Header header = generated().getHeader();
    Header swapped =
        header.toBuilder()
            .setFileAttributes(0, header.getProcessAttributes(0))
            .setProcessAttributes(0, header.getFileAttributes(0))
            .build();
    byte[] file = fileOf(generated().toBuilder().setHeader(swapped).build());
    assertThat(Snapshots.content(Snapshots.decode(file))).isNotEqualTo(Snapshots.content(own()));
  }

  private static Snapshot own() {
    MpiOperation operation = new MpiOperation(MpiOperation.Kind.RECEIVE, 1, 7, 3, true, "0-7", 6);
    CallPaths paths = new CallPaths();
    paths.child(CallPaths.ROOT, RegionDef.of("user", "solve", "function"));
    Column counts = new Column(MetricDef.Kind.LONG_SUM, 2);
    counts.setLong(0, 11);
    counts.setLong(1, 12);
    Column sizes = new Column(MetricDef.Kind.TUPLE, 2);
    sizes.addSample(0, 2);
    sizes.addSample(0, 3);
    sizes.addSample(1, 7);
    List<MetricDef> metrics =
        List.of(
            new MetricDef("counts", "", "", "", counts.kind()),
            new MetricDef("sizes", "", "", "", sizes.kind()));
    LocationValues values = new LocationValues(new int[] {0, 1}, List.of(counts, sizes));
    ProfileLocation location =
        new ProfileLocation("all", ProfileLocation.Kind.SUM, 4, Map.of("location", "c"), values);
    return new Snapshot(
        "run",
        5,
        8,
        Snapshot.Reason.CHECKPOINT,
        1_700_000_000_000L,
        Aggregation.SET,
        Map.of("file", "a"),
        List.of(new Level("machine", "m"), new Level("node", "n1")),
        new ProcessProfile(metrics, paths, List.of(location), Map.of("process", "b")),
        new RankPosition(
            RankPosition.Ending.SIGNAL,
            "SIGTERM",
            List.of(
                new ThreadPosition(
                    "main", 2, List.of("solve", "MPI_Recv"), 3000, true, List.of(operation))),
            4,
            "timer",
            List.of(operation),
            true,
            Map.of(3, 9L),
            true));
  }

  private static coda.snapshot.Snapshot.Position.Builder position() {
    var operation =
        coda.snapshot.Snapshot.Operation.newBuilder()
            .setKind(copyFromUtf8("receive"))
            .setPeer(1)
            .setTag(7)
            .setContext(3)
            .setWorld(true)
            .setMembers(copyFromUtf8("0-7"))
            .setNumber(6);
    return coda.snapshot.Snapshot.Position.newBuilder()
        .setEnding(copyFromUtf8("signal"))
        .setDetail(copyFromUtf8("SIGTERM"))
        .addThreads(
            coda.snapshot.Snapshot.Thread.newBuilder()
                .setName(copyFromUtf8("main"))
                .setCount(2)
                .addPath(copyFromUtf8("solve"))
                .addPath(copyFromUtf8("MPI_Recv"))
                .setMillis(3000)
                .setBlocked(true)
                .addAwaited(operation))
        .setOmittedThreads(4)
        .setBusyThread(copyFromUtf8("timer"))
        .addRequests(operation)
        .setAllRequests(true)
        .addCollectives(coda.snapshot.Snapshot.Collectives.newBuilder().setContext(3).setBegun(9))
        .setAllCollectives(true);
  }

  private static Block generated() {
    ByteBuffer words = ByteBuffer.allocate(12 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    words.putLong(11).putLong(12);
    // Of both tuples: the counts, then the minima, maxima, sums and sums of squares.
    words.putLong(2).putLong(1);
    words.asDoubleBuffer().put(new double[] {2, 7, 3, 7, 5, 7, 13, 49});
    return Block.newBuilder()
        .setHeader(
            Header.newBuilder()
                .setRunId(copyFromUtf8("run"))
                .setRank(5)
                .setRanks(8)
                .setReason(copyFromUtf8("checkpoint"))
                .setTakenAtMillis(1_700_000_000_000L)
                .setAggregation(copyFromUtf8("set"))
                .addFileAttributes(attribute("file", "a"))
                .addSystemPath(level("machine", "m"))
                .addSystemPath(level("node", "n1"))
                .addProcessAttributes(attribute("process", "b"))
                .setPosition(position()))
        .addMetrics(Wire.Metric.newBuilder().setName(copyFromUtf8("counts")))
        .addMetrics(
            Wire.Metric.newBuilder().setName(copyFromUtf8("sizes")).setKind(Wire.Metric.Kind.TUPLE))
        .addRegions(region("measurement", "PROGRAM", "artificial"))
        .addRegions(region("user", "solve", "function"))
        .addCallPaths(Wire.CallPath.newBuilder().setRegion(1))
        .addLocations(
            Location.newBuilder()
                .setName(copyFromUtf8("all"))
                .setKind(copyFromUtf8("sum"))
                .setThreads(4)
                .addAttributes(attribute("location", "c")))
        .addCells(
            Cells.newBuilder()
                .addAllCallPaths(List.of(0, 1))
                .setWords(ByteString.copyFrom(words.array())))
        .build();
  }

  private static Wire.Attribute.Builder attribute(String key, String value) {
    return Wire.Attribute.newBuilder().setKey(copyFromUtf8(key)).setValue(copyFromUtf8(value));
  }

  private static coda.snapshot.Snapshot.Level.Builder level(String className, String name) {
    return coda.snapshot.Snapshot.Level.newBuilder()
        .setClassName(copyFromUtf8(className))
        .setName(copyFromUtf8(name));
  }

  private static Wire.Region.Builder region(String paradigm, String name, String role) {
    return Wire.Region.newBuilder()
        .setParadigm(copyFromUtf8(paradigm))
        .setName(copyFromUtf8(name))
        .setRole(copyFromUtf8(role))
        .setBeginLine(-1)
        .setEndLine(-1);
  }

  /** Packs one plain block as docs/recovery.md describes it. */
  private static byte[] fileOf(Block block) {
    byte[] content = block.toByteArray();
    ByteBuffer file = ByteBuffer.allocate(START.length + 1 + content.length + 2 * Integer.BYTES);
    file.put(START).put((byte) 0).putInt(content.length).put(content);
    CRC32C checksum = new CRC32C();
    checksum.update(file.array(), 0, file.position());
    return file.putInt((int) checksum.getValue()).array();
  }

  private static byte[] blocksOf(byte[] file) throws IOException {
    assertThat(file).startsWith(START);
    ByteArrayOutputStream blocks = new ByteArrayOutputStream();
    ByteBuffer in = ByteBuffer.wrap(file).position(START.length);
    while (in.remaining() > Integer.BYTES) {
      boolean zstd = in.get() == 1;
      byte[] stored = new byte[in.getInt()];
      in.get(stored);
      blocks.write(zstd ? Zstd.decompress(stored, 1 << 20) : stored);
    }
    return blocks.toByteArray();
  }
}
