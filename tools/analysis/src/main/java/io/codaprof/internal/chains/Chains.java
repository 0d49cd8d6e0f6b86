package io.codaprof.internal.chains;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/**
 * For each moment of each thread, the chain of work and messages that kept it from coming earlier.
 * Which chain is the critical path shows only at the end, so the links go to a temporary file.
 */
public final class Chains implements Closeable {
  /** The chain without links. */
  public static final long EMPTY = -1;

  private static final int LINK_BYTES = 24;

  /** Takes one link of a chain. */
  public interface Visitor {
    void visit(int thread, int path, double duration) throws IOException;
  }

  private final RecordFile links;

  public Chains(Path directory) throws IOException {
    links = new RecordFile(directory, LINK_BYTES);
  }

  /** Adds a link to a chain, and returns the longer chain. */
  public long extend(long chain, int thread, int path, double duration) throws IOException {
    links.append().putLong(chain).putInt(thread).putInt(path).putDouble(duration);
    return links.size() - 1;
  }

  /** Visits a chain from its end. Nothing can be extended or followed afterwards. */
  public void follow(long chain, Visitor visitor) throws IOException {
    for (long link = chain; link != EMPTY; ) {
      ByteBuffer fields = links.read(link);
      link = fields.getLong();
      visitor.visit(fields.getInt(), fields.getInt(), fields.getDouble());
    }
  }

  @Override
  public void close() throws IOException {
    links.close();
  }
}
