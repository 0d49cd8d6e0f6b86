package io.codaprof.internal.predict.replay;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * For each moment of each rank, the chain of work and messages that kept it from coming earlier.
 * Which chain is the critical path shows only at the end, so the links go to a temporary file.
 */
final class Chains implements Closeable {
  /** The chain without links. */
  static final long EMPTY = -1;

  private static final int LINK_BYTES = 24;
  private static final int LINKS_AT_A_TIME = 8192;

  /** Takes one link of a chain. */
  interface Visitor {
    void visit(int rank, int path, double seconds);
  }

  private final FileChannel file;
  private final ByteBuffer buffer = ByteBuffer.allocateDirect(LINK_BYTES * LINKS_AT_A_TIME);
  private long links;

  Chains(Path directory) throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile(directory, ".coda-", ".tmp"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  /** Adds a link to a chain, and returns the longer chain. */
  long extend(long chain, int rank, int path, double seconds) throws IOException {
    if (!buffer.hasRemaining()) {
      flush();
    }
    buffer.putLong(chain).putInt(rank).putInt(path).putDouble(seconds);
    return links++;
  }

  /** Visits a chain from its end. No chain can be extended afterwards. */
  void follow(long chain, Visitor visitor) throws IOException {
    flush();
    long first = links;
    for (long link = chain; link != EMPTY; ) {
      if (link < first) {
        first = Math.max(0, link + 1 - LINKS_AT_A_TIME);
        buffer.clear().limit((int) (link + 1 - first) * LINK_BYTES);
        while (buffer.hasRemaining()) {
          if (file.read(buffer, first * LINK_BYTES + buffer.position()) < 0) {
            throw new IOException("the temporary file of the replay was cut short");
          }
        }
      }
      buffer.position((int) (link - first) * LINK_BYTES);
      link = buffer.getLong();
      visitor.visit(buffer.getInt(), buffer.getInt(), buffer.getDouble());
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void flush() throws IOException {
    for (buffer.flip(); buffer.hasRemaining(); ) {
      file.write(buffer);
    }
    buffer.clear();
  }
}
