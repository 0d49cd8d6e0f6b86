package io.codaprof.internal.cube;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * A buffered file that is appended to and patched. After an I/O error it refuses all further work.
 * It avoids {@code FileChannel}, which closes when the user's program interrupts the thread.
 */
final class FileOutput implements Closeable {
  private static final int BUFFER_BYTES = 256 * 1024;

  private final Path path;
  private final RandomAccessFile file;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int buffered;
  private long flushed;
  private boolean usable = true;

  FileOutput(Path path) throws IOException {
    this.path = path;
    WriteFaults.before(path);
    file = new RandomAccessFile(path.toFile(), "rw");
  }

  long position() {
    return flushed + buffered;
  }

  /** Appends, and consumes, the remaining bytes. */
  void append(ByteBuffer bytes) throws IOException {
    checkUsable();
    while (bytes.hasRemaining()) {
      if (bytes.remaining() >= BUFFER_BYTES / 2 && bytes.hasArray()) {
        // Topping the buffer up instead would send every later piece through it, too.
        flush();
        int length = Math.min(bytes.remaining(), BUFFER_BYTES);
        writeAt(flushed, bytes.array(), bytes.arrayOffset() + bytes.position(), length);
        flushed += length;
        bytes.position(bytes.position() + length);
      } else {
        int length = Math.min(bytes.remaining(), BUFFER_BYTES - buffered);
        bytes.get(buffer, buffered, length);
        buffered += length;
        if (buffered == BUFFER_BYTES) {
          flush();
        }
      }
    }
  }

  /** Leaves a gap of zeros, to be patched later. */
  void skip(long length) throws IOException {
    flush();
    flushed += length;
  }

  void patch(long position, byte[] bytes, int length) throws IOException {
    flush();
    writeAt(position, bytes, 0, length);
  }

  /** Opens a gap at the position by moving all that follows it. */
  void insertGap(long position, int length) throws IOException {
    flush();
    for (long end = flushed; end > position; ) {
      int piece = (int) Math.min(BUFFER_BYTES, end - position);
      end -= piece;
      usable = false;
      file.seek(end);
      file.readFully(buffer, 0, piece);
      usable = true;
      writeAt(end + length, buffer, 0, piece);
    }
    flushed += length;
  }

  @Override
  public void close() throws IOException {
    usable = false;
    file.close();
  }

  void flush() throws IOException {
    checkUsable();
    if (buffered > 0) {
      writeAt(flushed, buffer, 0, buffered);
      flushed += buffered;
      buffered = 0;
    }
  }

  private void writeAt(long position, byte[] bytes, int offset, int length) throws IOException {
    usable = false;
    WriteFaults.before(path);
    file.seek(position);
    file.write(bytes, offset, length);
    usable = true;
  }

  private void checkUsable() throws IOException {
    if (!usable) {
      throw new IOException("the file is closed, or an earlier write to it failed");
    }
  }
}
