package io.codaprof.internal.traces.analyze;

import java.util.Arrays;

/**
 * The past of one thread, as steps that follow each other without gaps. A step has the time of each
 * call path, and waiting apart from that. The last step is open. Old steps are merged, so memory
 * does not grow with the run.
 */
final class History {
  private static final int RECENT_STEPS = 128;
  private static final int RECENT_ENTRIES = 2048;
  private static final int FEWEST_RECENT_STEPS = 8;

  /** The index of the open step. */
  private int open;

  private long[] begins = new long[8];
  private long[] chains = new long[8];
  private long[] waitsBefore = new long[8];
  private long[] waitingBefore = new long[8];
  private int[] firstEntries = new int[8];

  private int entries;
  private int[] paths = new int[16];
  private long[] nanos = new long[16];
  private long[] cpuNanos = new long[16];

  /** For each call path its latest entry, which counts only if it lies in the open step. */
  private final int[] entryOfPath;

  private int stepLimit = 4 * RECENT_STEPS;
  private int entryLimit = 4 * RECENT_ENTRIES;

  History(int pathCount, long begin, long chain) {
    entryOfPath = new int[pathCount];
    begins[0] = begin;
    chains[0] = chain;
  }

  int open() {
    return open;
  }

  long begin(int step) {
    return begins[step];
  }

  /** The chain that leads to the step's begin. */
  long chain(int step) {
    return chains[step];
  }

  void setChain(int step, long chain) {
    chains[step] = chain;
  }

  /** How many waits the thread had before the step. */
  long waitsBefore(int step) {
    return waitsBefore[step];
  }

  /** How long those took. */
  long waitingBefore(int step) {
    return waitingBefore[step];
  }

  int firstEntry(int step) {
    return firstEntries[step];
  }

  int endEntry(int step) {
    return step == open ? entries : firstEntries[step + 1];
  }

  int path(int entry) {
    return paths[entry];
  }

  long nanos(int entry) {
    return nanos[entry];
  }

  long cpuNanos(int entry) {
    return cpuNanos[entry];
  }

  /** The last step that begins at this time or before, or else the first. */
  int stepAt(long time) {
    int low = 0;
    for (int high = open; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (begins[middle] <= time) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** The step whose begin is nearest to this time. */
  int stepNear(long time) {
    int step = stepAt(time);
    return step < open && begins[step + 1] - time < time - begins[step] ? step + 1 : step;
  }

  void add(int path, long duration, long cpu) {
    int entry = entryOfPath[path];
    if (isOpenEntry(entry, path)) {
      nanos[entry] += duration;
      cpuNanos[entry] += cpu;
      return;
    }
    if (entries == paths.length) {
      paths = Arrays.copyOf(paths, 2 * entries);
      nanos = Arrays.copyOf(nanos, 2 * entries);
      cpuNanos = Arrays.copyOf(cpuNanos, 2 * entries);
    }
    entryOfPath[path] = entries;
    paths[entries] = path;
    cpuNanos[entries] = cpu;
    nanos[entries++] = duration;
  }

  /** Begins a new step. */
  void cut(long time, long chain) {
    if (time > begins[open]) {
      append(time, entries);
    }
    chains[open] = chain;
  }

  /** The call path's time in the open step. */
  long openNanos(int path) {
    int entry = entryOfPath[path];
    return isOpenEntry(entry, path) ? nanos[entry] : 0;
  }

  /**
   * Makes the open step's time up to {@code until} a wait, in a step of its own.
   *
   * @param waited the part of that which the call itself has; the rest is taken from its callees
   */
  void splitOffWait(int call, long waited, long until, long chain) {
    nanos[entryOfPath[call]] -= waited;
    long rest = until - begins[open] - waited;
    for (int entry = firstEntries[open]; rest > 0 && entry < entries; entry++) {
      long taken = Math.min(rest, nanos[entry]);
      nanos[entry] -= taken;
      rest -= taken;
    }
    append(until, firstEntries[open]);
    chains[open] = chain;
    waitsBefore[open]++;
    waitingBefore[open] += waited;
  }

  boolean isFull() {
    return open >= stepLimit || entries >= entryLimit;
  }

  /**
   * Merges all but the recent steps. The open step must be empty.
   *
   * @param kept times at which steps must still begin afterwards
   */
  void merge(long[] kept) {
    int last = open;
    boolean[] stays = new boolean[last + 1];
    for (long time : kept) {
      stays[stepNear(time)] = true;
    }
    int recent = Math.max(0, last - FEWEST_RECENT_STEPS);
    while (recent > 0
        && last - recent < RECENT_STEPS
        && entries - firstEntries[recent - 1] <= RECENT_ENTRIES) {
      recent--;
    }
    // In place: what is written never overtakes what is read.
    int read = 0;
    open = 0;
    entries = 0;
    for (int step = 1; step <= last; step++) {
      for (int end = firstEntries[step]; read < end; read++) {
        add(paths[read], nanos[read], cpuNanos[read]);
      }
      if (step >= recent || stays[step]) {
        open++;
        begins[open] = begins[step];
        chains[open] = chains[step];
        waitsBefore[open] = waitsBefore[step];
        waitingBefore[open] = waitingBefore[step];
        firstEntries[open] = entries;
      }
    }
    stepLimit = open + Math.max(open, 3 * RECENT_STEPS);
    entryLimit = entries + Math.max(entries, 3 * RECENT_ENTRIES);
  }

  private boolean isOpenEntry(int entry, int path) {
    return entry >= firstEntries[open] && entry < entries && paths[entry] == path;
  }

  private void append(long time, int firstEntry) {
    if (++open == begins.length) {
      begins = Arrays.copyOf(begins, 2 * open);
      chains = Arrays.copyOf(chains, 2 * open);
      waitsBefore = Arrays.copyOf(waitsBefore, 2 * open);
      waitingBefore = Arrays.copyOf(waitingBefore, 2 * open);
      firstEntries = Arrays.copyOf(firstEntries, 2 * open);
    }
    begins[open] = time;
    waitsBefore[open] = waitsBefore[open - 1];
    waitingBefore[open] = waitingBefore[open - 1];
    firstEntries[open] = firstEntry;
  }
}
