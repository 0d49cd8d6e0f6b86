package io.codaprof.internal.reader;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file that is read by position from any thread. It avoids a FileChannel, which one interrupted
 * thread would close for all.
 */
final class Storage implements Closeable {
  private static final int CHUNK = 1 << 16;
  private static final int HEAD = 1 << 12;

  private final RandomAccessFile file;
  private final @Nullable Path deleteOnClose;
  private long length;

  /** The first bytes of a file that others may write, as they were when it was opened. */
  private byte @Nullable [] head;

  private Storage(RandomAccessFile file, @Nullable Path deleteOnClose) throws IOException {
    this.file = file;
    this.deleteOnClose = deleteOnClose;
    length = file.length();
  }

  static Storage open(Path path) throws IOException {
    Storage storage = new Storage(new RandomAccessFile(path.toFile(), "r"), null);
    try {
      storage.head = storage.readHead();
    } catch (IOException e) {
      storage.close();
      throw e;
    }
    return storage;
  }

  /** An empty file. Where the system allows, it loses its name at once, so no crash leaves it. */
  static Storage temporary() throws IOException {
    try {
      Path path = Files.createTempFile("coda-", ".rows");
      RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
      return new Storage(file, path.toFile().delete() ? null : path);
    } catch (IOException e) {
      throw noRoom(e);
    }
  }

  boolean isTemporary() {
    return head == null;
  }

  /** Whether its length and first bytes are as they were. This needs no name for the file. */
  synchronized boolean looksIntact() {
    try {
      return file.length() == length && Arrays.equals(head, readHead());
    } catch (IOException truncatedOrStale) {
      return false;
    }
  }

  private byte[] readHead() throws IOException {
    byte[] bytes = new byte[(int) Math.min(HEAD, length)];
    read(0, bytes, 0, bytes.length);
    return bytes;
  }

  synchronized long length() {
    return length;
  }

  synchronized void append(byte[] bytes, int count) throws IOException {
    if (length + count > Limits.INFLATED_BYTES) {
      throw tooLarge();
    }
    try {
      file.seek(length);
      file.write(bytes, 0, count);
    } catch (IOException e) {
      throw noRoom(e);
    }
    length += count;
  }

  static Unreadable tooLarge() {
    return Unreadable.beyondLimit(
        "it unpacks to more than " + (Limits.INFLATED_BYTES >> 30) + " GiB");
  }

  synchronized void read(long position, byte[] into, int offset, int count) throws IOException {
    file.seek(position);
    for (int done = 0; done < count; ) {
      int read = file.read(into, offset + done, Math.min(CHUNK, count - done));
      if (read < 0) {
        throw Unreadable.truncated("it ends at byte " + (position + done));
      }
      done += read;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    file.close();
    if (deleteOnClose != null) {
      Files.deleteIfExists(deleteOnClose);
    }
  }

  private static Unreadable noRoom(IOException e) {
    return new Unreadable(
        "cannot be unpacked into "
            + System.getProperty("java.io.tmpdir")
            + " ("
            + e.getMessage()
            + "). Make room there, or set java.io.tmpdir.");
  }
}
