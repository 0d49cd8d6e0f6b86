package io.codaprof.internal.trace;

import io.codaprof.internal.unification.ProtoWriter;
import io.codaprof.internal.unification.Zstd;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compresses blocks into a new log, and keeps it within its limit. Not thread-safe. */
final class BlockOutput {
  /** What the block with the end needs. */
  private static final int END_BYTES = BlockHead.BYTES + 16;

  /** Zstd gains nothing on less. */
  private static final int WORTH_COMPRESSING = 128;

  private final OutputStream file;
  private final OutputStream out;
  private long room = Long.MAX_VALUE;
  private boolean full;

  BlockOutput(Path path, Header header, long limitBytes) throws IOException {
    // Not a channel, which an interrupt of the program's thread would close.
    file = new FileOutputStream(Files.createFile(path).toFile());
    out = new BufferedOutputStream(file);
    try {
      byte[] start = (LogFile.MAGIC + (char) LogFile.VERSION).getBytes(StandardCharsets.US_ASCII);
      out.write(start);
      byte[] first = new ProtoWriter().message(Fields.HEADER, header.encode()).toBytes();
      write(0, BlockHead.DEFINITIONS, 0, 0, 0, 0, first);
      out.flush();
      room = limitBytes - start.length - BlockHead.BYTES - first.length - END_BYTES;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Whether a block did not fit. No later one is taken then. */
  boolean isFull() {
    return full;
  }

  void definitions(NewDefinitions definitions) throws IOException {
    for (byte[] plain = definitions.take(); plain.length > 0; plain = definitions.take()) {
      byte[] packed = compress(plain);
      boolean zstd =
          packed.length < plain.length
              && plain.length <= (long) packed.length * BlockHead.MOST_EXPANSION;
      write(zstd ? BlockHead.ZSTD : 0, BlockHead.DEFINITIONS, 0, 0, 0, 0, zstd ? packed : plain);
    }
  }

  /** Writes a thread's next events, and decodes them for the head, which spares the owner that. */
  void events(int thread, StoredEvent state, byte[] plain) throws IOException {
    long time = state.time;
    long cpu = state.cpu;
    int flags = 0;
    int count = 0;
    for (state.load(plain, 0, plain.length); state.hasMore(); count++) {
      state.decode();
      flags |= state.kind.communicates() ? BlockHead.COMMUNICATES : 0;
    }
    state.unload();
    byte[] packed = compress(plain);
    boolean zstd = packed.length < plain.length;
    write(
        flags | (zstd ? BlockHead.ZSTD : 0),
        thread,
        time,
        cpu,
        state.time,
        count,
        zstd ? packed : plain);
  }

  void flush() throws IOException {
    out.flush();
  }

  /** Writes the end and closes the file. */
  void end(boolean atLimit) throws IOException {
    room = END_BYTES;
    full = false;
    ProtoWriter end = new ProtoWriter().number(1, atLimit ? 1 : 0);
    write(
        0,
        BlockHead.DEFINITIONS,
        0,
        0,
        0,
        0,
        new ProtoWriter().message(Fields.LOG_END, end).toBytes());
    out.close();
  }

  /** Closes the file without another write, since what follows half a block could not be read. */
  void abandon() throws IOException {
    file.close();
  }

  private static byte[] compress(byte[] plain) {
    return plain.length < WORTH_COMPRESSING ? plain : Zstd.compressIfPossible(plain);
  }

  private void write(
      int flags, int thread, long time, long cpu, long last, int events, byte[] stored)
      throws IOException {
    room -= BlockHead.BYTES + stored.length;
    full |= room < 0;
    if (!full) {
      int checksum = BlockHead.checksumOf(stored, stored.length);
      out.write(
          new BlockHead(flags, thread, time, cpu, last, events, stored.length, checksum).encode());
      out.write(stored);
    }
  }
}
