package io.codaprof.internal.traces.timeline;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes an {@link IndexFile}. */
final class IndexWriter implements Closeable {
  private final DataOutputStream out;
  private long size = IndexFile.HEAD_BYTES;

  IndexWriter(Path file) throws IOException {
    out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 20));
    out.writeInt(IndexFile.VERSION);
    out.writeInt(IndexFile.MAGIC);
  }

  /** Returns the record's offset. */
  long append(byte[] record) throws IOException {
    out.writeLong((long) record.length << 32 | IndexFile.checksum(record));
    out.write(record);
    long offset = size;
    size += Long.BYTES + record.length;
    return offset;
  }

  void finish(byte[] contents) throws IOException {
    out.writeLong(append(contents));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
