package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.Ticker;
import io.codaprof.internal.trace.LogWriter;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * Logs the collectors' pauses from the growth of their total time. A pause stops the ticker too, so
 * the next tick is about its end. The JVM's notifications would need heap just when it is full.
 */
final class CollectionPauses extends Ticker.Task {
  private static final long NANOS_PER_MILLI = 1_000_000;
  private static final long PERIOD_NANOS = 2 * NANOS_PER_MILLI;

  private final RankTrace trace;
  private final List<GarbageCollectorMXBean> collectors = new ArrayList<>();
  private final long[] millis;
  private long lastEnd = System.nanoTime();

  /** Loads many classes, so no thread of the program should call it. */
  CollectionPauses(RankTrace trace) {
    super(PERIOD_NANOS);
    this.trace = trace;
    for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah list each collection twice: its concurrent cycle, and its pauses.
      if (!bean.getName().endsWith("Cycles")) {
        collectors.add(bean);
      }
    }
    millis = new long[collectors.size()];
    for (int i = 0; i < millis.length; i++) {
      millis[i] = collectors.get(i).getCollectionTime();
    }
  }

  @Override
  protected boolean tick(long ignored) {
    LogWriter log = trace.log;
    long paused = 0;
    long longest = 0;
    String cause = "";
    for (int i = 0; i < millis.length; i++) {
      long grown = collectors.get(i).getCollectionTime() - millis[i];
      millis[i] += grown;
      paused += grown;
      cause = grown > longest ? collectors.get(i).getName() : cause;
      longest = Math.max(longest, grown);
    }
    if (paused > 0 && log != null) {
      // The pause may have come after the tick began.
      long end = System.nanoTime();
      long start = Math.max(lastEnd, end - paused * NANOS_PER_MILLI);
      lastEnd = end;
      log.pause(start, end, cause);
    }
    return log != null;
  }
}
