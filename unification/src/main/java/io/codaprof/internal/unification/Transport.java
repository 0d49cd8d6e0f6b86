package io.codaprof.internal.unification;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Ordered byte frames between the ranks of a job. Only {@link #pause} ever waits, so every deadline
 * is the caller's to keep. One thread uses a transport.
 */
public interface Transport {
  /** The largest frame. With its envelope it fits one 1 MiB block of MPJ's buffer pool. */
  int MAX_FRAME_BYTES = (1 << 20) - 256;

  int rank();

  int size();

  /** Starts to send the first {@code length} bytes, which are copied. */
  void send(int peer, byte[] frame, int length) throws IOException;

  /**
   * How many frames for this peer still occupy this rank. A frame may stay here until the peer
   * polls for it, and may be lost if this rank ends before that.
   */
  int unsent(int peer) throws IOException;

  /** The next frame from this peer, or null if none has come yet. */
  byte @Nullable [] poll(int peer) throws IOException;

  /** Waits for at most this long, and less if a frame may have come or gone. */
  void pause(long nanos);
}
