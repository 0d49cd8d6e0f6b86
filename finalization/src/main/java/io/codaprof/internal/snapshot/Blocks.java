package io.codaprof.internal.snapshot;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.BlockFormat;
import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.ProtoWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * The container of a snapshot: its blocks, and one checksum of the whole file. See snapshot.proto.
 */
final class Blocks {
  /** The limit on expansion keeps a reader's memory in proportion to the file. */
  private static final BlockFormat FORMAT = new BlockFormat("CODASNAP", 2, 32 << 10, 256, false);

  private Blocks() {}

  static final class Writer {
    private final CheckedOutputStream out;
    private final BlockFormat.Writer blocks;

    Writer(OutputStream target) throws IOException {
      out = new CheckedOutputStream(target, new CRC32C());
      blocks = new BlockFormat.Writer(FORMAT, out);
    }

    void add(int field, ProtoWriter message) throws IOException {
      blocks.add(field, message);
    }

    void finish() throws IOException {
      blocks.flush();
      int checksum = (int) out.getChecksum().getValue();
      out.write(ByteBuffer.allocate(Integer.BYTES).putInt(checksum).array());
    }
  }

  /** Hands out blocks only once the whole file has passed its checksum. */
  static final class Reader {
    private final ByteBuffer rest;

    Reader(InputStream in) throws IOException {
      String magic = new String(in.readNBytes(FORMAT.magic().length()), StandardCharsets.US_ASCII);
      require(magic.equals(FORMAT.magic()), "it is not a snapshot");
      int version = in.read();
      require(
          version <= FORMAT.version(),
          "it has format version " + version + ", which needs a newer Coda");
      byte[] bytes = in.readAllBytes();
      int end = bytes.length - Integer.BYTES;
      require(version >= 1 && end >= 0, "it is cut short or damaged");
      CRC32C checksum = new CRC32C();
      checksum.update(magic.getBytes(StandardCharsets.US_ASCII));
      checksum.update(version);
      checksum.update(bytes, 0, end);
      rest = ByteBuffer.wrap(bytes);
      require(
          rest.getInt(end) == (int) checksum.getValue(),
          "its checksum is wrong, so it is cut short or damaged");
      rest.limit(end);
    }

    boolean hasNext() {
      return rest.hasRemaining();
    }

    ProtoReader next() throws IOException {
      byte[] head = take(FORMAT.headBytes());
      return FORMAT.decode(head, take(BlockFormat.storedBytes(head)), Integer.MAX_VALUE);
    }

    private byte[] take(int length) throws IOException {
      require(length >= 0 && length <= rest.remaining(), "a block is cut short");
      byte[] bytes = new byte[length];
      rest.get(bytes);
      return bytes;
    }
  }
}
