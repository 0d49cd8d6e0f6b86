package io.codaprof.internal.trace;

import io.codaprof.internal.unification.ProtoWriter;
import io.codaprof.internal.unification.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** Compresses blocks into a new log, and keeps it within its limit. Not thread-safe. */
final class BlockOutput {
  /** What the block with the end needs. */
  private static final int END_BYTES = BlockHead.BYTES + 16;

  /** Zstd gains nothing on less. */
  private static final int WORTH_COMPRESSING = 128;

  private final LogStorage out = new LogStorage();
  private long room;
  private boolean full;

  /** Reused, since garbage would make the program's collections more frequent. */
  private byte[] packed = {};

  private final ByteBuffer headBuffer = ByteBuffer.allocate(BlockHead.BYTES);
  private final CRC32C crc = new CRC32C();

  BlockOutput(long limitBytes) {
    room = limitBytes - END_BYTES;
  }

  /** Any thread may ask. */
  boolean hasPlace() {
    return out.hasPlace();
  }

  /** Continues in a new file, which has this header and the blocks so far. */
  void moveTo(Path path, Header header) throws IOException {
    byte[] first = new ProtoWriter().message(Fields.HEADER, header.encode()).toBytes();
    ByteArrayOutputStream start = new ByteArrayOutputStream();
    start.write((LogFile.MAGIC + (char) LogFile.VERSION).getBytes(StandardCharsets.US_ASCII));
    int checksum = BlockHead.checksumOf(first, first.length);
    start.write(
        new BlockHead(0, BlockHead.DEFINITIONS, 0, 0, 0, 0, first.length, checksum).encode());
    start.write(first);
    out.moveTo(path, start.toByteArray());
    room -= start.size();
  }

  void giveBackRoom() {
    out.giveBackRoom();
  }

  /** Whether a block did not fit. No later one is taken then. */
  boolean isFull() {
    return full;
  }

  void definitions(NewDefinitions definitions) throws IOException {
    while (definitions.hasNew()) {
      byte[] plain = definitions.take();
      int length = pack(plain, 0, plain.length);
      if (length < plain.length && plain.length <= (long) length * BlockHead.MOST_EXPANSION) {
        write(BlockHead.ZSTD, BlockHead.DEFINITIONS, 0, 0, 0, 0, packed, length);
      } else {
        write(0, BlockHead.DEFINITIONS, 0, 0, 0, 0, plain, plain.length);
      }
    }
  }

  /** Writes a thread's next events, and decodes them for the head, which spares the owner that. */
  void events(int thread, StoredEvent state, byte[] plain, int from, int to) throws IOException {
    long time = state.time;
    long cpu = state.cpu;
    int flags = 0;
    int count = 0;
    for (state.load(plain, from, to); state.hasMore(); count++) {
      state.decode();
      flags |= state.kind.communicates() ? BlockHead.COMMUNICATES : 0;
    }
    state.unload();
    int length = pack(plain, from, to - from);
    flags |= length < to - from ? BlockHead.ZSTD : 0;
    write(flags, thread, time, cpu, state.time, count, packed, length);
  }

  void flush() throws IOException {
    out.flush();
  }

  /** Writes the end and closes the file. */
  void end(boolean atLimit) throws IOException {
    room = END_BYTES;
    full = false;
    ProtoWriter end = new ProtoWriter().number(1, atLimit ? 1 : 0);
    byte[] last = new ProtoWriter().message(Fields.LOG_END, end).toBytes();
    write(0, BlockHead.DEFINITIONS, 0, 0, 0, 0, last, last.length);
    out.end();
  }

  /** Closes the file without another write, since what follows half a block could not be read. */
  void abandon() throws IOException {
    out.close();
  }

  /** Puts the bytes into {@link #packed}, compressed if that is shorter, and returns the length. */
  private int pack(byte[] plain, int offset, int length) {
    if (packed.length < 2 * length) {
      packed = new byte[2 * length];
    }
    int shorter =
        length < WORTH_COMPRESSING ? length : Zstd.compressInto(packed, plain, offset, length);
    if (shorter < length) {
      return shorter;
    }
    System.arraycopy(plain, offset, packed, 0, length);
    return length;
  }

  private void write(
      int flags, int thread, long time, long cpu, long last, int events, byte[] stored, int length)
      throws IOException {
    room -= BlockHead.BYTES + length;
    full |= room < 0;
    if (!full) {
      int checksum = BlockHead.checksumOf(stored, length, crc);
      byte[] head =
          new BlockHead(flags, thread, time, cpu, last, events, length, checksum)
              .encode(headBuffer, crc);
      out.write(head, 0, head.length);
      out.write(stored, 0, length);
    }
  }
}
