package io.codaprof.internal.cube;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.zip.Deflater;

/**
 * A marker, the row count, a table of (plain offset, compressed offset, compressed length), then
 * one zlib stream per row. The table is patched in batches, so memory is constant.
 */
final class CompressedRows implements DataMember {
  private static final byte[] MARKER = "ZCUBEX.DATA".getBytes(StandardCharsets.US_ASCII);
  private static final int ENTRY_BYTES = 3 * Long.BYTES;
  private static final int ENTRIES_PER_BATCH = 1024;
  private static final byte[] NO_INPUT = {};

  private final TarWriter tar;
  private final Deflater deflater;
  private final long rowBytes;
  private final ByteBuffer output = ByteBuffer.allocate(64 * 1024);
  private final ByteBuffer table =
      ByteBuffer.allocate(ENTRIES_PER_BATCH * ENTRY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private long tableAt = MARKER.length;
  private long plainOffset;
  private long compressedOffset;
  private long bytesInRow;

  CompressedRows(TarWriter tar, String member, int rows, long rowBytes, Deflater deflater)
      throws IOException {
    this.tar = tar;
    this.deflater = deflater;
    this.rowBytes = rowBytes;
    tar.begin(member, 0);
    tar.write(MARKER);
    tar.skip(Long.BYTES + (long) rows * ENTRY_BYTES);
    table.putLong(rows);
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      int length = (int) Math.min(bytes.remaining(), rowBytes - bytesInRow);
      deflater.setInput(bytes.slice(bytes.position(), length));
      while (!deflater.needsInput()) {
        drain();
      }
      deflater.setInput(NO_INPUT); // lets go of the caller's buffer
      bytes.position(bytes.position() + length);
      bytesInRow += length;
      if (bytesInRow == rowBytes) {
        endRow();
      }
    }
  }

  @Override
  public void end() throws IOException {
    patchTable();
    tar.end(TarWriter.BINARY_FILLER);
  }

  private void endRow() throws IOException {
    deflater.finish();
    while (!deflater.finished()) {
      drain();
    }
    if (table.remaining() < ENTRY_BYTES) {
      patchTable();
    }
    long length = deflater.getBytesWritten();
    table.putLong(plainOffset).putLong(compressedOffset).putLong(length);
    plainOffset += rowBytes;
    compressedOffset += length;
    bytesInRow = 0;
    deflater.reset();
  }

  private void drain() throws IOException {
    deflater.deflate(output.clear());
    tar.write(output.flip());
  }

  private void patchTable() throws IOException {
    tar.patch(tableAt, table.array(), table.position());
    tableAt += table.position();
    table.clear();
  }
}
