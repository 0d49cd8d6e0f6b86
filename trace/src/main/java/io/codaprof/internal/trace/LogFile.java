package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.ProtoReader;
import io.codaprof.internal.unification.Zstd;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The container of a log. Each block has its own checksum, so what a crash leaves can be read. */
final class LogFile {
  /** Small, since a replay holds one block of each of thousands of ranks. */
  static final int BLOCK_BYTES = 16 << 10;

  private static final byte[] MAGIC = "CODATRAC".getBytes(StandardCharsets.US_ASCII);
  private static final byte VERSION = 1;
  private static final byte PLAIN = 0;
  private static final byte ZSTD = 1;
  private static final int HEAD_BYTES = 1 + 2 * Integer.BYTES;

  /** A block passes {@link #BLOCK_BYTES} by one event, such as a group of a million ranks. */
  private static final int LARGEST_BLOCK = 16 << 20;

  /** A block, and where the next one begins. */
  record Block(ProtoReader content, long next) {}

  private LogFile() {}

  static void writeStart(OutputStream out) throws IOException {
    out.write(ByteBuffer.allocate(MAGIC.length + 1).put(MAGIC).put(VERSION).array());
  }

  static void writeBlock(OutputStream out, byte[] plain) throws IOException {
    byte[] packed = Zstd.compressIfPossible(plain);
    boolean zstd = packed.length < plain.length;
    byte[] stored = zstd ? packed : plain;
    ByteBuffer block = ByteBuffer.allocate(HEAD_BYTES + stored.length);
    block.put(zstd ? ZSTD : PLAIN).putInt(stored.length).putInt(checksum(stored));
    out.write(block.put(stored).array());
  }

  /**
   * The block at this offset, which is 0 for the first. Null if the file ends before it does. The
   * file is open only meanwhile, since there may be more ranks than file descriptors.
   */
  static @Nullable Block readBlock(Path file, long offset) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      long size = in.length();
      long start = offset == 0 ? MAGIC.length + 1 : offset;
      if (size < start + HEAD_BYTES) {
        return null;
      }
      in.seek(offset);
      if (offset == 0) {
        require(Arrays.equals(read(in, MAGIC.length), MAGIC), "it is not a log of Coda's");
        int version = in.read();
        if (version > VERSION) {
          throw new TraceException(
              file + " has format version " + version + ". Replay it with a newer Coda.");
        }
        require(version == VERSION, "it has no format version");
      }
      ByteBuffer head = ByteBuffer.wrap(read(in, HEAD_BYTES));
      byte encoding = head.get();
      int length = head.getInt();
      require(encoding == PLAIN || encoding == ZSTD, "a block has an unknown encoding");
      require(length > 0 && length <= LARGEST_BLOCK, "a block has an impossible length");
      long next = start + HEAD_BYTES + length;
      if (size < next) {
        return null;
      }
      byte[] stored = read(in, length);
      require(head.getInt() == checksum(stored), "a block has a wrong checksum");
      byte[] plain = encoding == ZSTD ? Zstd.decompress(stored, LARGEST_BLOCK) : stored;
      return new Block(new ProtoReader(plain), next);
    }
  }

  private static byte[] read(RandomAccessFile in, int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }

  private static int checksum(byte[] bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return (int) checksum.getValue();
  }
}
