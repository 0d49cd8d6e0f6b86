package io.codaprof.internal.snapshot;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.ProtoWriter;
import io.codaprof.internal.unification.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** The container of a snapshot: magic, version, blocks and a checksum. See snapshot.proto. */
final class Blocks {
  private static final byte[] MAGIC = "CODASNAP".getBytes(StandardCharsets.US_ASCII);
  private static final byte VERSION = 1;
  private static final byte PLAIN = 0;
  private static final byte ZSTD = 1;
  private static final int BLOCK_HEAD_BYTES = 1 + Integer.BYTES;
  private static final int BLOCK_BYTES = 32 << 10;

  /** Keeps a reader's memory in proportion to the file. */
  private static final int MAX_EXPANSION = 256;

  private Blocks() {}

  /** Holds one block at a time. */
  static final class Writer {
    private final CheckedOutputStream out;
    private final ByteArrayOutputStream block = new ByteArrayOutputStream();

    Writer(OutputStream target) throws IOException {
      out = new CheckedOutputStream(target, new CRC32C());
      out.write(ByteBuffer.allocate(MAGIC.length + 1).put(MAGIC).put(VERSION).array());
    }

    void add(int field, ProtoWriter message) throws IOException {
      if (block.size() >= BLOCK_BYTES) {
        flush();
      }
      block.write(new ProtoWriter().message(field, message).toBytes());
    }

    void finish() throws IOException {
      flush();
      int checksum = (int) out.getChecksum().getValue();
      out.write(ByteBuffer.allocate(Integer.BYTES).putInt(checksum).array());
    }

    private void flush() throws IOException {
      byte[] plain = block.toByteArray();
      block.reset();
      byte[] packed = Zstd.compressIfPossible(plain);
      boolean zstd = packed.length < plain.length && plain.length <= limitFor(packed.length);
      byte[] stored = zstd ? packed : plain;
      ByteBuffer head = ByteBuffer.allocate(BLOCK_HEAD_BYTES);
      out.write(head.put(zstd ? ZSTD : PLAIN).putInt(stored.length).array());
      out.write(stored);
    }
  }

  /** Hands out blocks only once the whole file has passed its checksum. */
  static final class Reader {
    private final ByteBuffer rest;

    Reader(InputStream in) throws IOException {
      require(Arrays.equals(in.readNBytes(MAGIC.length), MAGIC), "it is not a snapshot");
      int version = in.read();
      require(
          version <= VERSION, "it has format version " + version + ", which needs a newer Coda");
      byte[] bytes = in.readAllBytes();
      int end = bytes.length - Integer.BYTES;
      require(version == VERSION && end >= 0, "it is cut short or damaged");
      CRC32C checksum = new CRC32C();
      checksum.update(MAGIC);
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
      require(rest.remaining() >= BLOCK_HEAD_BYTES, "a block is cut short");
      byte encoding = rest.get();
      int length = rest.getInt();
      require(encoding == PLAIN || encoding == ZSTD, "a block has an unknown encoding");
      require(length >= 0 && length <= rest.remaining(), "a block is cut short");
      byte[] stored = new byte[length];
      rest.get(stored);
      return new ProtoReader(encoding == ZSTD ? Zstd.decompress(stored, limitFor(length)) : stored);
    }
  }

  private static int limitFor(int compressedBytes) {
    return (int) Math.min(Integer.MAX_VALUE, (long) compressedBytes * MAX_EXPANSION);
  }
}
