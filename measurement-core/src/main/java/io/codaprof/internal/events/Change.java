package io.codaprof.internal.events;

import io.codaprof.internal.ThreadRef;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands out each change of an event's value once, whichever threads ask. It holds no lock while it
 * reads, since a library's callback may take locks of its own.
 */
public final class Change {
  /** The bits of a NaN, and a long that no counter is likely to have. */
  private static final long UNKNOWN = 0x7FF8_5EED_0BAD_C0DEL;

  private static final double LARGEST_EXACT = 0x1p53;

  private final EventSource source;
  private final long thread;
  private final boolean perThread;
  private final boolean integral;

  /** A long, or the bits of a double. */
  private final AtomicLong last = new AtomicLong(UNKNOWN);

  /**
   * Counts from the first {@link #take} on.
   *
   * @param thread the id of the thread whose value it is, if each thread has its own
   */
  public Change(EventSource source, long thread) {
    this.source = source;
    this.thread = thread;
    perThread = source.definition().scope() == EventSource.Scope.THREAD;
    integral = source.definition().integral();
  }

  public EventSource source() {
    return source;
  }

  /** The change since the last call that found a value; 0 if there is no value now. */
  public double take() {
    boolean foreign = perThread && thread != ThreadRef.currentId();
    while (true) {
      long before = last.get();
      double value = foreign ? source.readOf(thread) : source.read();
      if (!Double.isFinite(value)) {
        return 0;
      }
      long now;
      if (!integral) {
        now = Double.doubleToRawLongBits(value);
      } else {
        now = foreign || Math.abs(value) < LARGEST_EXACT ? (long) value : source.readLong();
      }
      if (last.compareAndSet(before, now)) {
        if (before == UNKNOWN) {
          return 0;
        }
        // The difference of longs is right even where the counter has wrapped round.
        return integral ? (double) (now - before) : value - Double.longBitsToDouble(before);
      }
    }
  }
}
