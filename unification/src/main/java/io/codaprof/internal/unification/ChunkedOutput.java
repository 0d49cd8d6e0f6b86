package io.codaprof.internal.unification;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Little-endian output that is handed on in chunks, cut wherever they fill. */
public abstract class ChunkedOutput extends OutputStream {
  private static final int FIRST_BYTES = 256;

  private final int reserved;
  private final int limit;
  private byte[] buffer = new byte[FIRST_BYTES];
  private int length;

  /** Chunks have at most {@code limit} bytes, of which the first {@code reserved} stay free. */
  protected ChunkedOutput(int reserved, int limit) {
    this.reserved = reserved;
    this.limit = limit;
    length = reserved;
  }

  /** Takes a chunk, whose array is used again afterwards. */
  protected abstract void drain(byte[] chunk, int chunkLength, boolean last) throws IOException;

  @Override
  public final void write(int value) throws IOException {
    if (length == buffer.length) {
      makeRoom();
    }
    buffer[length++] = (byte) value;
  }

  @Override
  public final void write(byte[] bytes, int offset, int count) throws IOException {
    for (int done = 0; done < count; ) {
      if (length == buffer.length) {
        makeRoom();
      }
      int piece = Math.min(count - done, buffer.length - length);
      System.arraycopy(bytes, offset + done, buffer, length, piece);
      length += piece;
      done += piece;
    }
  }

  final void writeInt(int value) throws IOException {
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      write(value >> shift);
    }
  }

  final void writeLong(long value) throws IOException {
    if (buffer.length - length >= Long.BYTES) {
      Frame.putInt(buffer, length, (int) value);
      Frame.putInt(buffer, length + Integer.BYTES, (int) (value >> Integer.SIZE));
      length += Long.BYTES;
    } else {
      writeInt((int) value);
      writeInt((int) (value >> Integer.SIZE));
    }
  }

  /** Hands on the rest, even if it is empty, as the last chunk of a stream. */
  public final void finish() throws IOException {
    drain(buffer, length, true);
    length = reserved;
  }

  private void makeRoom() throws IOException {
    if (buffer.length < limit) {
      buffer = Arrays.copyOf(buffer, Math.min(limit, buffer.length * 4));
    } else {
      drain(buffer, length, false);
      length = reserved;
    }
  }
}
