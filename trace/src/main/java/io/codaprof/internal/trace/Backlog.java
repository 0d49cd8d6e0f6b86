package io.codaprof.internal.trace;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/** Counts the bytes of a rank that wait to be written, bounds them, and recycles their buffers. */
final class Backlog {
  private static final int WORTH_WRITING = 256 << 10;
  private static final int MOST = 4 << 20;

  /** A file system that hangs must not take the job with it. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Deque<EventBuffer> spare = new ArrayDeque<>();
  private long bytes;
  private boolean closed;

  synchronized EventBuffer buffer(int size) {
    return size == EventBuffer.BYTES && !spare.isEmpty() ? spare.pop() : new EventBuffer(size);
  }

  synchronized void add(int more) {
    bytes += more;
    if (bytes >= WORTH_WRITING && bytes - more < WORTH_WRITING) {
      notifyAll();
    }
  }

  synchronized void remove(int written) {
    bytes -= written;
    if (bytes <= MOST / 2 && bytes + written > MOST / 2) {
      notifyAll();
    }
  }

  synchronized void recycle(EventBuffer written) {
    remove(written.bytes.length);
    if (written.bytes.length == EventBuffer.BYTES && spare.size() < MOST / EventBuffer.BYTES) {
      written.filled.set(0);
      written.next = null;
      spare.push(written);
    }
  }

  synchronized boolean isWorthWriting() {
    return bytes >= WORTH_WRITING;
  }

  /** Returns how long it waited for the backlog to shrink, or -1 if it gave up. */
  synchronized long awaitRoom() {
    if (bytes <= MOST) {
      return 0;
    }
    long start = System.nanoTime();
    boolean interrupted = false;
    while (!closed && bytes > MOST / 2 && System.nanoTime() - start < PATIENCE_NANOS) {
      interrupted |= pause(start + PATIENCE_NANOS);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return closed || bytes <= MOST ? System.nanoTime() - start : -1;
  }

  /** Waits until enough has piled up, but no longer than to the deadline. Ignores interrupts. */
  synchronized void awaitWork(long deadline) {
    while (!closed && bytes < WORTH_WRITING && deadline - System.nanoTime() > 0) {
      pause(deadline);
    }
  }

  synchronized void close() {
    closed = true;
    spare.clear();
    notifyAll();
  }

  /** Returns whether it was interrupted. Parking would use up a permit of the program's. */
  private boolean pause(long deadline) {
    try {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }
}
