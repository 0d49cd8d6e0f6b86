package io.codaprof.internal.cube;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** A marker, then the values as they come. */
final class PlainRows implements DataMember {
  private static final byte[] MARKER = "CUBEX.DATA".getBytes(StandardCharsets.US_ASCII);

  private final TarWriter tar;

  PlainRows(TarWriter tar, String member, long valueBytes) throws IOException {
    this.tar = tar;
    tar.begin(member, MARKER.length + valueBytes);
    tar.write(MARKER);
  }

  @Override
  public void write(ByteBuffer bytes) throws IOException {
    tar.write(bytes);
  }

  @Override
  public void end() throws IOException {
    // The size is never a multiple of four, so the filler is never needed.
    tar.end(TarWriter.BINARY_FILLER);
  }
}
