package io.codaprof.internal.traces.export.otf2;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * Records in chunks of one size, which no record crosses. The file is open only during a flush, and
 * a flush may come in the middle of a chunk, so that thousands of files can grow side by side.
 */
final class ChunkedFile {
  /** The head of a chunk or anchor file, and the mark for little-endian. */
  static final int HEAD = 0x4203;

  /** The ends of the file and of the buffer. */
  static final int TAIL = 0x0102;

  private static final int TAIL_SIZE = 2;
  private static final int LAST_EVENT_OFFSET = 10;
  private static final int TIMESTAMP = 5;
  private static final int TIMESTAMP_SIZE = 9;
  private static final long NO_TIME = -1;

  private final Path path;
  private final int chunkSize;
  private Otf2Bytes pending = new Otf2Bytes();
  private long flushed;
  private long chunkStart;
  private long events;
  private long time = NO_TIME;

  ChunkedFile(Path path, int chunkSize) {
    this.path = path;
    this.chunkSize = chunkSize;
    beginChunk();
  }

  void addDefinition(Otf2Bytes record) throws IOException {
    makeRoom(record.size());
    pending.append(record);
  }

  void addEvent(long at, Otf2Bytes record) throws IOException {
    if (at < Math.max(0, time)) {
      throw new IllegalArgumentException("time goes back from " + time + " to " + at);
    }
    makeRoom(TIMESTAMP_SIZE + record.size());
    if (at != time) {
      pending.oneByte(TIMESTAMP).fixed(at, Long.BYTES);
      time = at;
    }
    pending.append(record);
    events++;
  }

  long events() {
    return events;
  }

  int pendingBytes() {
    return pending.size();
  }

  /** Writes what is pending, and gives up its memory. */
  void flush() throws IOException {
    if (pending.size() == 0) {
      return;
    }
    try (FileChannel file = FileChannel.open(path, CREATE, WRITE)) {
      write(file, pending.contents(), flushed);
      ByteBuffer lastEvent = new Otf2Bytes().fixed(events, Long.BYTES).contents();
      write(file, lastEvent, chunkStart + LAST_EVENT_OFFSET);
    }
    flushed += pending.size();
    pending = new Otf2Bytes();
  }

  void finish() throws IOException {
    pending.fixed(TAIL, TAIL_SIZE);
    flush();
  }

  private void makeRoom(int size) throws IOException {
    if (size + TAIL_SIZE <= room()) {
      return;
    }
    for (long left = room(); left > 0; left--) {
      pending.oneByte(0);
    }
    flush();
    beginChunk();
    if (size + TAIL_SIZE > room()) {
      throw new IllegalArgumentException("a record of " + size + " bytes fits no chunk");
    }
  }

  private long room() {
    return chunkStart + chunkSize - flushed - pending.size();
  }

  private void beginChunk() {
    chunkStart = flushed;
    time = NO_TIME; // A reader may begin at any chunk.
    pending.fixed(HEAD, 2).fixed(events + 1, Long.BYTES).fixed(0, Long.BYTES);
  }

  static void write(FileChannel file, ByteBuffer bytes, long offset) throws IOException {
    while (bytes.hasRemaining()) {
      file.write(bytes, offset + bytes.position());
    }
  }
}
