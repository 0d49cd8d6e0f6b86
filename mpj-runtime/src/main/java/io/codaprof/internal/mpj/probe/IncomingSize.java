package io.codaprof.internal.mpj.probe;

/** The size of one incoming OBJECT or PACKED message, saved before MPJ clears its buffer. */
final class IncomingSize {
  private final Views.Buffer buffer;
  private final boolean packed;
  private final int headerBytes;
  private long bytes;

  IncomingSize(Views.Buffer buffer, boolean packed, int headerBytes) {
    this.headerBytes = headerBytes;
    this.buffer = buffer;
    this.packed = packed;
  }

  /** A buffer may be cleared before the message comes, too, and an empty one tells nothing. */
  void measure() {
    if (buffer.codaSize() > 0) {
      bytes = BufferMeter.payload(buffer, packed) - (packed ? headerBytes : 0);
    }
  }

  /** The size, once the receive has completed. A blocking PACKED receive never clears. */
  long finish() {
    measure();
    buffer.codaState(null);
    return bytes;
  }
}
