package io.codaprof.internal.traces.timeline;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The records of an index: a version and a magic number, records that each begin with their length
 * and checksum, and the offset of the one that holds the {@link IndexContents}.
 */
final class IndexFile {
  /** Also raise it when the walk's times or ids change, so that old indexes are rebuilt. */
  static final int VERSION = 1;

  static final int MAGIC = 0x43544C58;
  static final int HEAD_BYTES = 8;

  /** A mapping begins at each multiple of this. They overlap, so a record lies within one. */
  private static final long STRIDE = 1 << 30;

  private final List<ByteBuffer> mappings = new ArrayList<>();
  private final long size;

  IndexFile(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      size = channel.size();
      for (long at = 0; at < size; at += STRIDE) {
        mappings.add(
            channel.map(FileChannel.MapMode.READ_ONLY, at, Math.min(size - at, Integer.MAX_VALUE)));
      }
    }
    if (longAt(0) != ((long) VERSION << 32 | MAGIC)) {
      throw new DamagedIndexException();
    }
  }

  static long checksum(byte[] record) {
    CRC32C crc = new CRC32C();
    crc.update(record);
    return crc.getValue();
  }

  byte[] contents() throws DamagedIndexException {
    return record(longAt(size - Long.BYTES));
  }

  byte[] record(long offset) throws DamagedIndexException {
    long head = longAt(offset);
    long length = head >>> 32;
    ByteBuffer mapping = mappings.get((int) (offset / STRIDE));
    int start = (int) (offset % STRIDE) + Long.BYTES;
    // No record is empty, but a stretch of zeros would pass for one.
    if (length == 0 || length > mapping.limit() - start) {
      throw new DamagedIndexException();
    }
    byte[] record = new byte[(int) length];
    mapping.get(start, record);
    if (checksum(record) != (head & 0xFFFFFFFFL)) {
      throw new DamagedIndexException();
    }
    return record;
  }

  private long longAt(long offset) throws DamagedIndexException {
    if (offset < 0 || offset > size - Long.BYTES) {
      throw new DamagedIndexException();
    }
    return mappings.get((int) (offset / STRIDE)).getLong((int) (offset % STRIDE));
  }
}
