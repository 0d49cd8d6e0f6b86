package io.codaprof.internal.record;

import java.util.concurrent.atomic.AtomicLong;

/** What a rank's call trees may take, counted in estimates from above. Thread-safe. */
public final class MemoryBudget {
  /**
   * A node with its slots and its frozen copy, twice: an overflow node below it is paid in advance,
   * so that there is always room for one.
   */
  static final long NODE_BYTES = 512;

  /** A call path of a location that ended threads were folded into, or of the process. */
  static final long FOLDED_BYTES = 192;

  /** What each event of {@code CODA_METRICS} adds to either. */
  static final long EVENT_BYTES = 128;

  /** Several ranks may share the heap, and the application needs most of it. */
  private static final int DEFAULT_HEAP_SHARE = 8;

  private static final long LARGE = 2000 * NODE_BYTES;

  final long limit;

  private final AtomicLong used = new AtomicLong();

  /** A limit of 0 stands for the default. */
  MemoryBudget(long limit) {
    this.limit = limit > 0 ? limit : Runtime.getRuntime().maxMemory() / DEFAULT_HEAP_SHARE;
  }

  boolean tryTake(long bytes) {
    for (long now = used.get(); now + bytes <= limit; now = used.get()) {
      if (used.compareAndSet(now, now + bytes)) {

        return true;
      }
    }
    return false;
  }

  /** Counts memory that cannot be refused, or gives some back. */
  void add(long bytes) {
    used.addAndGet(bytes);
  }

  /** Whether there are thousands of call paths. Cheap enough to ask on every tick. */
  public boolean isLarge() {
    return used.get() >= LARGE;
  }

  boolean isHalfUsed() {
    return used.get() > limit / 2;
  }
}
