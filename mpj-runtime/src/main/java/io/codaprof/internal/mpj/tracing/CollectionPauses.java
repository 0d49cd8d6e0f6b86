package io.codaprof.internal.mpj.tracing;

import com.sun.management.GarbageCollectionNotificationInfo;
import io.codaprof.internal.trace.LogWriter;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** Logs the collectors' pauses, which the JVM tells afterwards and in whole milliseconds. */
final class CollectionPauses implements NotificationListener {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private final RankTrace trace;
  private long lastEnd = System.nanoTime();

  private CollectionPauses(RankTrace trace) {
    this.trace = trace;
  }

  /** Loads many classes, so no thread of the program should call it. */
  static void listen(RankTrace trace) {
    CollectionPauses listener = new CollectionPauses(trace);
    for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
      // ZGC and Shenandoah list each collection twice: its concurrent cycle, and its pauses.
      if (!bean.getName().endsWith("Cycles") && bean instanceof NotificationEmitter emitter) {
        emitter.addNotificationListener(listener, null, null);
      }
    }
  }

  @Override
  public synchronized void handleNotification(Notification notice, Object handback) {
    LogWriter log = trace.log;
    try {
      if (log != null && notice.getUserData() instanceof CompositeData data) {
        GarbageCollectionNotificationInfo pause = GarbageCollectionNotificationInfo.from(data);
        // The stamp is the time of day at the pause's end.
        long age = Math.max(0, System.currentTimeMillis() - notice.getTimeStamp());
        long end = Math.max(lastEnd, System.nanoTime() - age * NANOS_PER_MILLI);
        long start = Math.max(lastEnd, end - pause.getGcInfo().getDuration() * NANOS_PER_MILLI);
        lastEnd = end;
        log.pause(start, end, pause.getGcCause());
      }
    } catch (RuntimeException | Error notNow) {
      // The JVM would print it, and tell the program's own listeners nothing.
    }
  }
}
