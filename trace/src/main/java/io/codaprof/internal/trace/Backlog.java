package io.codaprof.internal.trace;

import io.codaprof.internal.record.MemoryBudget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Counts the bytes of a rank that wait to be written, bounds them, and recycles their buffers. They
 * take at most an eighth of the rank's memory, and so do the buffers that its threads are filling.
 */
final class Backlog {
  private static final int SHARE = 8;
  private static final int LEAST = 8 << 10;
  private static final int MOST = 4 << 20;

  /** This part of the bound is worth writing. */
  private static final int BATCHES = 8;

  /** A file system that hangs must not take the job with it. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Deque<EventBuffer> spare = new ArrayDeque<>();
  private final @Nullable MemoryBudget budget;
  private long bytes;
  private boolean closed;

  /** What the threads' present buffers have grown by. */
  private long grown;

  /** What the budget knows of. */
  private long paid;

  /** It shrinks while more ranks of the JVM start. */
  private long most = MOST;

  Backlog(@Nullable MemoryBudget budget) {
    this.budget = budget;
    settle();
  }

  synchronized EventBuffer buffer(int size) {
    return size == EventBuffer.BYTES && !spare.isEmpty() ? spare.pop() : new EventBuffer(size);
  }

  /** Whether a thread may take a buffer that is larger by so much. */
  synchronized boolean hasRoomFor(int more) {
    return budget == null || grown + more <= budget.share() / SHARE;
  }

  /** A thread's buffer has grown, or its growth has gone with the thread. */
  synchronized void grow(int more) {
    grown += more;
    settle();
  }

  synchronized void add(int more) {
    bytes += more;
    settle();
    if (isWorthWriting()) {
      notifyAll();
    }
  }

  synchronized void remove(int written) {
    bytes -= written;
    settle();
    if (bytes <= most / 2 && bytes + written > most / 2) {
      notifyAll();
    }
  }

  synchronized void recycle(EventBuffer written) {
    if (written.bytes.length == EventBuffer.BYTES && bytes + spareBytes() <= most) {
      written.filled.set(0);
      written.next = null;
      spare.push(written);
    }
    remove(written.bytes.length);
  }

  synchronized boolean isWorthWriting() {
    return bytes >= most / BATCHES;
  }

  private long spareBytes() {
    return (long) spare.size() * EventBuffer.BYTES;
  }

  private void settle() {
    if (budget != null) {
      most = Math.max(LEAST, Math.min(MOST, budget.share() / SHARE));
      long held = closed ? 0 : bytes + grown + spareBytes();
      budget.add(held - paid);
      paid = held;
    }
  }

  /** Returns how long it waited for the backlog to shrink, or -1 if it gave up. */
  synchronized long awaitRoom() {
    if (bytes <= most) {
      return 0;
    }
    long start = System.nanoTime();
    boolean interrupted = false;
    while (!closed && bytes > most / 2 && System.nanoTime() - start < PATIENCE_NANOS) {
      interrupted |= pause(start + PATIENCE_NANOS);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return closed || bytes <= most ? System.nanoTime() - start : -1;
  }

  /** Waits until enough has piled up, but no longer than to the deadline. Ignores interrupts. */
  synchronized void awaitWork(long deadline) {
    while (!closed && !isWorthWriting() && deadline - System.nanoTime() > 0) {
      pause(deadline);
    }
  }

  synchronized void close() {
    closed = true;
    spare.clear();
    settle();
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
