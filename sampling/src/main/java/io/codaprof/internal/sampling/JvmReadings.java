package io.codaprof.internal.sampling;

import com.sun.management.ThreadMXBean;
import io.codaprof.internal.events.EventRegistry;
import io.codaprof.internal.events.EventSource;
import io.codaprof.internal.profile.Inferred;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the JVM tells of its threads and collectors. Making one loads many classes, so no thread of
 * the program does.
 */
final class JvmReadings {
  private static final int DEEPEST_STACK = 512;

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final EventSource pauseSeconds;
  private final EventSource pauses;
  private final @Nullable CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
  private final ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
  private final double startupSeconds;

  /** With these collectors a compiled loop runs to its end before it stops at a safepoint. */
  final boolean hasSlowSafepoints = usesCollector("Copy") || usesCollector("PS Scavenge");

  /** The argument is when the measurement began. */
  JvmReadings(long began) {
    EventRegistry events = new EventRegistry();
    pauseSeconds = events.find("jvm:::gc_time").orElseThrow();
    pauses = events.find("jvm:::gc_count").orElseThrow();
    startupSeconds =
        Math.max(
                0,
                ManagementFactory.getRuntimeMXBean().getUptime()
                    - (System.nanoTime() - began) / 1_000_000)
            / 1e3;
    pauseNanos();
  }

  /** Negative for a thread that has ended or is virtual. */
  long cpuNanos(long thread) {
    return threads.getThreadCpuTime(thread);
  }

  long allocatedBytes(long thread) {
    return threads.getThreadAllocatedBytes(thread);
  }

  long pauseNanos() {
    return Math.round(pauseSeconds.read() * 1e9);
  }

  /** It needs no safepoint. */
  boolean isInNativeCode(long thread) {
    ThreadInfo info = threads.getThreadInfo(thread);
    return info != null && info.isInNative();
  }

  /** The stacks and monitors of these threads, all at one safepoint. */
  @Nullable ThreadInfo[] look(long[] ids) {
    return threads.getThreadInfo(ids, true, false, DEEPEST_STACK);
  }

  static boolean isCutShort(StackTraceElement[] stack) {
    return stack.length >= DEEPEST_STACK;
  }

  private static boolean usesCollector(String name) {
    for (GarbageCollectorMXBean each : ManagementFactory.getGarbageCollectorMXBeans()) {
      if (each.getName().equals(name)) {
        return true;
      }
    }
    return false;
  }

  static List<String> jvmFlags() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments();
  }

  void addTo(Map<String, String> attributes) {
    attributes.put(Inferred.JVM_COUNT, "1");
    attributes.put(Inferred.JVM_GC_SECONDS, Double.toString(pauseSeconds.read()));
    attributes.put(Inferred.JVM_GC_PAUSES, Long.toString(pauses.readLong()));
    attributes.put(Inferred.JVM_CLASSES, Long.toString(classes.getTotalLoadedClassCount()));
    attributes.put(Inferred.JVM_STARTUP_SECONDS, Double.toString(startupSeconds));
    if (compiler != null && compiler.isCompilationTimeMonitoringSupported()) {
      attributes.put(
          Inferred.JVM_JIT_SECONDS, Double.toString(compiler.getTotalCompilationTime() / 1e3));
    }
  }
}
