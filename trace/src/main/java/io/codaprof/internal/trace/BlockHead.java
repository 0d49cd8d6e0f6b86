package io.codaprof.internal.trace;

import static io.codaprof.internal.unification.ProtoReader.require;

import io.codaprof.internal.unification.Zstd;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The plain start of a block of format 2, by which a reader can skip it or begin there.
 *
 * @param thread whose events follow, or {@link #DEFINITIONS} or {@link #PAUSES}
 * @param time that from which the first event counts, as does its CPU time from {@code cpu}
 * @param length of the stored content, whose CRC-32C is {@code checksum}
 */
record BlockHead(
    int flags, int thread, long time, long cpu, long last, int events, int length, int checksum) {
  static final int BYTES = 45;
  static final int DEFINITIONS = -1;
  static final int PAUSES = -2;
  static final int ZSTD = 1;
  static final int COMMUNICATES = 2;

  /**
   * Definitions that Zstd would shrink more times stay plain, so small files stay small in memory.
   */
  static final int MOST_EXPANSION = 64;

  /** Null for the zeros that a file system may leave at the end of a file after a crash. */
  static @Nullable BlockHead decode(byte[] bytes) throws IOException {
    if (Arrays.equals(bytes, new byte[BYTES])) {
      return null;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    BlockHead head =
        new BlockHead(
            in.get(),
            in.getInt(),
            in.getLong(),
            in.getLong(),
            in.getLong(),
            in.getInt(),
            in.getInt(),
            in.getInt());
    require(
        in.getInt() == checksumOf(bytes, BYTES - Integer.BYTES), "a block has a wrong checksum");
    require((head.flags & ~(ZSTD | COMMUNICATES)) == 0, "a block has an unknown encoding");
    require(
        head.length > 0 && head.length <= LogFile.LARGEST_BLOCK && head.events >= 0,
        "a block has an impossible length");
    return head;
  }

  static int checksumOf(byte[] bytes, int length) {
    return checksumOf(bytes, length, new CRC32C());
  }

  static int checksumOf(byte[] bytes, int length, CRC32C checksum) {
    checksum.reset();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  byte[] encode() {
    return encode(ByteBuffer.allocate(BYTES), new CRC32C());
  }

  /** Returns the array of the buffer, which must come from {@link ByteBuffer#allocate}. */
  @SuppressWarnings("ByteBufferBackingArray")
  byte[] encode(ByteBuffer out, CRC32C scratch) {
    out.clear().put((byte) flags).putInt(thread);
    out.putLong(time).putLong(cpu).putLong(last).putInt(events).putInt(length).putInt(checksum);
    return out.putInt(checksumOf(out.array(), out.position(), scratch)).array();
  }

  boolean communicates() {
    return (flags & COMMUNICATES) != 0;
  }

  /** Reads what follows the head, which may expand to so many bytes. */
  byte[] content(RandomAccessFile in, long mostBytes) throws IOException {
    byte[] stored = LogFile.read(in, length);
    require(checksum == checksumOf(stored, length), "a block has a wrong checksum");
    int limit = (int) Math.min(mostBytes, LogFile.LARGEST_BLOCK);
    return (flags & ZSTD) == 0 ? stored : Zstd.decompress(stored, limit);
  }
}
