package io.codaprof.internal.reader;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;

/** A named range of bytes in a file. */
record ByteRange(String name, Storage storage, long start, long size) {
  ByteRange part(long offset, long count) throws Unreadable {
    if (offset < 0 || count < 0 || offset > size || count > size - offset) {
      throw Unreadable.damaged(name + " is too short");
    }
    return new ByteRange(name, storage, start + offset, count);
  }

  ByteBuffer read(long offset, int count) throws IOException {
    long position = part(offset, count).start;
    byte[] bytes = new byte[count];
    storage.read(position, bytes, 0, count);
    return ByteBuffer.wrap(bytes);
  }

  boolean startsWith(String marker) throws IOException {
    return size >= marker.length()
        && read(0, marker.length()).equals(StandardCharsets.ISO_8859_1.encode(marker));
  }

  boolean isGzipped() throws IOException {
    return startsWith("\037\213");
  }

  /** The content, inflated if it is gzipped. */
  InputStream content() throws IOException {
    return isGzipped() ? new GZIPInputStream(stream(), 1 << 16) : stream();
  }

  InputStream stream() {
    return new InputStream() {
      private long done;

      @Override
      public int read() throws IOException {
        return done == size ? -1 : ByteRange.this.read(done++, 1).get() & 0xff;
      }

      @Override
      public int read(byte[] into, int offset, int wanted) throws IOException {
        if (done == size && wanted > 0) {
          return -1;
        }
        int count = (int) Math.min(wanted, size - done);
        storage.read(start + done, into, offset, count);
        done += count;
        return count;
      }

      // GZIPInputStream asks this to learn whether another gzip member follows.
      @Override
      public int available() {
        return (int) Math.min(Integer.MAX_VALUE, size - done);
      }
    };
  }
}
