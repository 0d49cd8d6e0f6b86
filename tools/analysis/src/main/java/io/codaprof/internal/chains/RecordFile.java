package io.codaprof.internal.chains;

import io.codaprof.internal.output.ScratchFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A temporary file of records of one size, which is first written and then read from its end. */
public final class RecordFile implements Closeable {
  private static final int RECORDS_AT_A_TIME = 8192;

  private final FileChannel file;
  private final int recordBytes;
  private final ByteBuffer buffer;
  private long size;
  private long firstRead = Long.MAX_VALUE;

  public RecordFile(Path directory, int recordBytes) throws IOException {
    this.recordBytes = recordBytes;
    buffer =
        ByteBuffer.allocateDirect(recordBytes * RECORDS_AT_A_TIME).order(ByteOrder.nativeOrder());
    file = ScratchFile.open(directory);
  }

  public long size() {
    return size;
  }

  /** The buffer into which the caller must put one whole record. */
  public ByteBuffer append() throws IOException {
    if (!buffer.hasRemaining()) {
      flush();
    }
    size++;
    return buffer;
  }

  /** The buffer, at the start of this record. No later one can be read or appended afterwards. */
  public ByteBuffer read(long index) throws IOException {
    if (index < firstRead) {
      if (firstRead == Long.MAX_VALUE) {
        flush();
      }
      firstRead = Math.max(0, index + 1 - RECORDS_AT_A_TIME);
      buffer.clear().limit((int) (index + 1 - firstRead) * recordBytes);
      while (buffer.hasRemaining()) {
        if (file.read(buffer, firstRead * recordBytes + buffer.position()) < 0) {
          throw new IOException("a temporary file of Coda's was cut short");
        }
      }
    }
    return buffer.position((int) (index - firstRead) * recordBytes);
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
