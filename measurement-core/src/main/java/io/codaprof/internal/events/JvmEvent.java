package io.codaprof.internal.events;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;

/** The JVM's own events. {@code java.lang.management} is slow to load, so the first read does. */
enum JvmEvent implements EventSource {
  CPU_TIME("jvm:::cpu_time", "CPU time of the thread", "sec", 1e9, Scope.THREAD),
  ALLOCATED_BYTES(
      "jvm:::allocated_bytes", "Heap memory that the thread allocated", "bytes", 1, Scope.THREAD),
  GC_TIME(
      "jvm:::gc_time", "Time that the JVM paused for garbage collection", "sec", 1e3, Scope.JVM),
  GC_COUNT("jvm:::gc_count", "Pauses of the JVM for garbage collection", "occ", 1, Scope.JVM);

  @SuppressWarnings("ImmutableEnumChecker") // A record of strings and flags.
  private final Definition definition;

  private final double ticksPerUnit;
  private final boolean ofThread;

  JvmEvent(String name, String description, String unit, double ticksPerUnit, Scope scope) {
    this.definition =
        new Definition(name, description, unit, ticksPerUnit == 1, false, false, scope);
    this.ticksPerUnit = ticksPerUnit;
    this.ofThread = scope == Scope.THREAD;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  @Override
  public double read() {
    try {
      long ticks = ofThread ? Threads.ticks(this) : Collectors.ticks(this);
      return ticks < 0 ? Double.NaN : (double) ticks / ticksPerUnit;
    } catch (RuntimeException | LinkageError unsupported) {
      return Double.NaN;
    }
  }

  @Override
  public double readOf(long threadId) {
    try {
      long ticks = ofThread ? Threads.ticksOf(this, threadId) : -1;
      return ticks < 0 ? Double.NaN : (double) ticks / ticksPerUnit;
    } catch (RuntimeException | LinkageError unsupported) {
      return Double.NaN;
    }
  }

  private static final class Threads {
    private static final ThreadMXBean BEAN = ManagementFactory.getThreadMXBean();

    static long ticksOf(JvmEvent event, long thread) {
      return event == CPU_TIME
          ? BEAN.getThreadCpuTime(thread)
          : ((com.sun.management.ThreadMXBean) BEAN).getThreadAllocatedBytes(thread);
    }

    static long ticks(JvmEvent event) {
      return event == CPU_TIME
          ? BEAN.getCurrentThreadCpuTime()
          : ((com.sun.management.ThreadMXBean) BEAN).getCurrentThreadAllocatedBytes();
    }
  }

  private static final class Collectors {
    private static final GarbageCollectorMXBean[] PAUSING = pausing();

    /** ZGC and Shenandoah list each collection twice: its concurrent cycle, and its pauses. */
    private static GarbageCollectorMXBean[] pausing() {
      List<GarbageCollectorMXBean> beans = new ArrayList<>();
      for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
        if (!bean.getName().endsWith("Cycles")) {
          beans.add(bean);
        }
      }
      return beans.toArray(new GarbageCollectorMXBean[0]);
    }

    static long ticks(JvmEvent event) {
      long sum = 0;
      for (GarbageCollectorMXBean bean : PAUSING) {
        sum += Math.max(0, event == GC_TIME ? bean.getCollectionTime() : bean.getCollectionCount());
      }
      return sum;
    }
  }
}
