package io.codaprof.internal.unification;

import static io.codaprof.internal.unification.ProtoReader.require;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;

/**
 * The container of snapshots and logs: a magic word, a version, and blocks of Protocol Buffers
 * fields. A block has its encoding, its stored length, perhaps a CRC-32C, and its content.
 *
 * @param blockBytes a block ends with the field that takes it to this size
 * @param maxExpansion a block that Zstandard would shrink more times than this stays plain
 */
public record BlockFormat(
    String magic, int version, int blockBytes, int maxExpansion, boolean checksumPerBlock) {
  private static final byte PLAIN = 0;
  private static final byte ZSTD = 1;

  /** The magic word and the version, with which a file begins. */
  public byte[] start() {
    return (magic + (char) version).getBytes(StandardCharsets.US_ASCII);
  }

  public int headBytes() {
    return 1 + Integer.BYTES + (checksumPerBlock ? Integer.BYTES : 0);
  }

  /** Checks the head of a block, and returns how many bytes are stored after it. */
  public static int storedBytes(byte[] head) throws IOException {
    require(head[0] == PLAIN || head[0] == ZSTD, "a block has an unknown encoding");
    return ByteBuffer.wrap(head).getInt(1);
  }

  /** The fields of a block, which may expand to {@code maxBytes} at most. */
  public ProtoReader decode(byte[] head, byte[] stored, int maxBytes) throws IOException {
    require(
        !checksumPerBlock || ByteBuffer.wrap(head).getInt(1 + Integer.BYTES) == checksum(stored),
        "a block has a wrong checksum");
    int limit = (int) Math.min(maxBytes, (long) stored.length * maxExpansion);
    return new ProtoReader(head[0] == ZSTD ? Zstd.decompress(stored, limit) : stored);
  }

  private static int checksum(byte[] bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return (int) checksum.getValue();
  }

  /** Writes a file, holding one block at a time. */
  public static final class Writer {
    private final BlockFormat format;
    private final OutputStream out;
    private final ByteArrayOutputStream block = new ByteArrayOutputStream();

    public Writer(BlockFormat format, OutputStream out) throws IOException {
      this.format = format;
      this.out = out;
      out.write(format.start());
    }

    public void add(int field, ProtoWriter message) throws IOException {
      block.write(new ProtoWriter().message(field, message).toBytes());
      if (block.size() >= format.blockBytes) {
        flush();
      }
    }

    /** Ends the block, unless it is empty, and passes it on in one write. */
    public void flush() throws IOException {
      if (block.size() == 0) {
        return;
      }
      byte[] plain = block.toByteArray();
      block.reset();
      byte[] packed = Zstd.compressIfPossible(plain);
      boolean zstd =
          packed.length < plain.length
              && plain.length <= (long) packed.length * format.maxExpansion;
      byte[] stored = zstd ? packed : plain;
      ByteBuffer bytes = ByteBuffer.allocate(format.headBytes() + stored.length);
      bytes.put(zstd ? ZSTD : PLAIN).putInt(stored.length);
      if (format.checksumPerBlock) {
        bytes.putInt(checksum(stored));
      }
      out.write(bytes.put(stored).array());
    }
  }
}
