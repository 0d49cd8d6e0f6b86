package io.codaprof.internal.trace;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Bytes that one thread fills with events, while another takes those that are complete. */
final class EventBuffer {
  /** The usual size. It is small, since a reader holds a block of each of thousands of threads. */
  static final int BYTES = 32 << 10;

  final byte[] bytes;
  final AtomicInteger filled = new AtomicInteger();

  /** Set once this one takes no more. */
  volatile @Nullable EventBuffer next;

  EventBuffer(int size) {
    bytes = new byte[size];
  }
}
