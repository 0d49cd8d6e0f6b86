package io.codaprof.internal.record;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.settings.Setting;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** What a rank's regions and call trees may take, counted in estimates from above. Thread-safe. */
public final class MemoryBudget {
  /**
   * A node with its slots and its frozen copy, twice: an overflow node below it is paid in advance,
   * so that there is always room for one.
   */
  static final long NODE_BYTES = 512;

  /** What each event of {@code CODA_METRICS} adds to a node. */
  static final long EVENT_BYTES = 128;

  /**
   * A region of the application, with its copies in a freeze and in finalization, less its texts.
   */
  private static final long REGION_BYTES = 768;

  private static final long BYTES_PER_CHARACTER = 6;

  /** The application needs most of the heap. */
  private static final int DEFAULT_HEAP_SHARE = 8;

  /** The last part of the limit is kept for MPI, waiting and I/O. */
  private static final int RESERVE_SHARE = 8;

  private static final long LARGE = 2000 * NODE_BYTES;

  final long limit;

  /** Whether the limit holds for all ranks of this JVM together. */
  private final boolean shared;

  private final AtomicLong own = new AtomicLong();
  private final AtomicLong inNames = new AtomicLong();
  private final AtomicBoolean warned = new AtomicBoolean();

  // Over the ranks that the limit holds for.
  private final AtomicLong used;
  private final AtomicLong ranks;

  /**
   * A call path of a location that ended threads were folded into, in arrays that are half empty.
   */
  static long foldedBytes(List<MetricDef> metrics) {
    long bytes = 3L * Integer.BYTES;
    for (MetricDef metric : metrics) {
      bytes += (long) metric.kind().words() * Long.BYTES;
    }
    return 2 * bytes;
  }

  /** A limit of 0 stands for the default. */
  MemoryBudget(long limit) {
    shared = limit == 0;
    this.limit = shared ? Runtime.getRuntime().maxMemory() / DEFAULT_HEAP_SHARE : limit;
    used = shared ? JvmShared.share("memory used", new AtomicLong()) : new AtomicLong();
    ranks = shared ? JvmShared.share("memory users", new AtomicLong()) : new AtomicLong();
    ranks.incrementAndGet();
  }

  /**
   * One rank may have more than its share only while that leaves half of the limit to the others.
   */
  boolean tryTake(long bytes) {
    long room = limit - limit / RESERVE_SHARE;
    return tryTake(bytes, own.get() + bytes <= room / ranks.get() ? room : room / 2);
  }

  boolean tryTakeReserve(long bytes) {
    return tryTake(bytes, limit);
  }

  /**
   * Pays for a region whose texts have this length. Half of a rank's share stays for call paths.
   */
  boolean tryTakeName(long characters) {
    long bytes = REGION_BYTES + BYTES_PER_CHARACTER * characters;
    boolean paid = inNames.get() + bytes <= share() / 2 && tryTake(bytes);
    inNames.addAndGet(paid ? bytes : 0);
    return paid;
  }

  private boolean tryTake(long bytes, long room) {
    for (long now = used.get(); now + bytes <= room; now = used.get()) {
      if (used.compareAndSet(now, now + bytes)) {
        own.addAndGet(bytes);
        return true;
      }
    }
    return false;
  }

  /** The rank's part of the limit. */
  public long share() {
    return limit / ranks.get();
  }

  /** Counts memory that cannot be refused, or gives some back. */
  public void add(long bytes) {
    used.addAndGet(bytes);
    own.addAndGet(bytes);
  }

  /** Whether there are thousands of call paths. Cheap enough to ask on every tick. */
  public boolean isLarge() {
    return own.get() - inNames.get() >= LARGE;
  }

  boolean isHalfUsed() {
    return own.get() > share() / 2;
  }

  /** Says once for a rank what is used up, and how to get more. */
  void warnAt(String region) {
    if (!warned.getAndSet(true)) {
      Log.warn(
          "measurement memory is used up ("
              + (limit >> 10)
              + (shared ? " KiB in this JVM" : " KiB on this rank")
              + ", at region '"
              + region
              + "'), so new call paths go to OVERFLOW nodes, and new names to REGION_OVERFLOW. Raise "
              + Setting.TOTAL_MEMORY.variable()
              + ", or record less with a filter.");
    }
  }
}
