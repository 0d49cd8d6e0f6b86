package io.codaprof.internal.counters;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.Ticker;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntToDoubleFunction;

/**
 * An event set for each thread. PAPI runs only one on a thread, so all ranks and copies of Coda in
 * a JVM share this object, through the JDK's interfaces. Thread-safe.
 */
final class ThreadCounters implements IntToDoubleFunction, BooleanSupplier {
  /** Each event of each thread is an open file. They get this part of the process's limit. */
  private static final int DESCRIPTOR_SHARE = 4;

  private static final int FEWEST_TO_SWEEP = 16;
  private static final long SWEEP_NANOS = 500_000_000;

  private static final class EventSet {
    final ThreadRef owner = new ThreadRef(Thread.currentThread());
    final int[] handle = {Papi.NO_SET};
    final long[] values;

    /** Boxed once, so that a read allocates nothing. Empty if the thread is not counted. */
    Object[] arguments = {};

    boolean opened;
    boolean valid;

    EventSet(int events) {
      values = new long[events];
    }
  }

  private final Papi papi;
  private final int[] codes;
  private final int mostSets;
  private final Map<Long, EventSet> sets = new ConcurrentHashMap<>();

  /** Only a cache, since the common pool erases the values of its threads. */
  @SuppressWarnings("ThreadLocalUsage") // There is one object for the JVM.
  private final ThreadLocal<EventSet> own = new ThreadLocal<>();

  private int running;
  private int keptBySweep;
  private volatile boolean sweeping;
  private volatile boolean incomplete;

  ThreadCounters(Papi papi, int[] codes) {
    this.papi = papi;
    this.codes = codes;
    mostSets = papi.descriptorLimit() / DESCRIPTOR_SHARE / codes.length;
  }

  /** Begins to release the sets of threads that end while no others start. */
  void start() {
    papi.reserveSets();
    Runnable sweep =
        () -> {
          try {
            closeEnded();
          } finally {
            sweeping = false;
          }
        };
    new Ticker.Task(SWEEP_NANOS) {
      @Override
      protected boolean tick(long now) {
        for (EventSet set : sets.values()) {
          if (!sweeping && !set.owner.isAlive()) {
            OwnThread thread = new OwnThread("coda-counters", sweep);
            sweeping = true;
            thread.start();
          }
        }
        return true;
      }
    }.start();
  }

  /** The calling thread's count of an event, or NaN. Event 0 fetches those of all. */
  @Override
  public double applyAsDouble(int event) {
    if (Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread")) {
      leaveOut(
          "virtual threads, since Linux counts for their carriers. Use platform threads for the"
              + " work that you want counted.");
      return Double.NaN;
    }
    EventSet set = own.get();
    if (set == null) {
      set = open();
      own.set(set);
    }
    if (event == 0 && set.arguments.length > 0) {
      set.valid = papi.read(set.arguments) == Papi.OK;
      if (!set.valid) {
        leaveOut("readings that failed. Another user of the counters may have displaced them.");
      }
    }
    return set.valid ? (double) set.values[event] : Double.NaN;
  }

  /** Whether any thread or reading is missing. */
  @Override
  public boolean getAsBoolean() {
    return incomplete;
  }

  private EventSet open() {
    EventSet set = sets.get(ThreadRef.currentId());
    if (set != null && set.opened) {
      return set;
    }
    synchronized (Papi.LOCK) {
      if (set == null) {
        set = new EventSet(codes.length);
        sets.put(set.owner.id, set);
      }
      // An earlier try may have run out of stack.
      papi.close(set.handle);
      if (sets.size() >= 2 * keptBySweep + FEWEST_TO_SWEEP || running >= mostSets) {
        closeEnded();
      }
      if (running >= mostSets) {
        leaveOut("threads beyond " + mostSets + " at a time. Raise the limit of `ulimit -n`.");
      } else {
        begin(set);
      }
      set.opened = true;
    }
    return set;
  }

  private void begin(EventSet set) {
    int result = papi.start(set.handle, codes);
    if (result == Papi.OK) {
      set.arguments = new Object[] {set.handle[0], set.values};
      running++;
    } else {
      papi.close(set.handle);
      leaveOut(
          "threads on which they did not start (PAPI: "
              + papi.explain(result)
              + "). A thread cannot count for both Coda and the program.");
    }
  }

  private void closeEnded() {
    synchronized (Papi.LOCK) {
      for (Iterator<EventSet> each = sets.values().iterator(); each.hasNext(); ) {
        EventSet set = each.next();
        if (!set.owner.isAlive()) {
          papi.close(set.handle);
          each.remove();
          running -= set.arguments.length > 0 ? 1 : 0;
        }
      }
      keptBySweep = sets.size();
    }
  }

  private void leaveOut(String what) {
    incomplete = true;
    if (JvmShared.isFirst(what)) {
      Log.warn("PAPI's counters leave out " + what);
    }
  }
}
