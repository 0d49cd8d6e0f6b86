package io.codaprof.internal.sampling;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Charges each pause of the collector to what was allocated since the one before. Thread-safe. */
final class Pauses {
  private static final int MOST_WAITING = 16_384;

  /**
   * A pause this soon after another, with next to nothing allocated between, has the same causes.
   */
  private static final long FOLLOW_UP_NANOS = 50_000_000;

  /** Bytes that were allocated about this time. Without a branch, they are not the program's. */
  record Allocation(
      long time, long bytes, @Nullable ThreadEstimates thread, @Nullable StackBranch branch)
      implements Comparable<Allocation> {
    @Override
    public int compareTo(Allocation other) {
      return Long.signum(time - other.time);
    }
  }

  static final class Pause {
    final long time;
    final long nanos;

    /** Where the ticker found the threads that had allocated, for a pause without samples. */
    final List<Allocation> suspects = new ArrayList<>(1);

    long suspectBytes;

    Pause(long time, long nanos) {
      this.time = time;
      this.nanos = nanos;
    }
  }

  private final Queue<Pause> waiting = new ConcurrentLinkedQueue<>();

  /** In the order of time. Only for the thread that drains the native sampler. */
  private final Deque<Allocation> samples = new ArrayDeque<>();

  private List<Allocation> lastCauses = List.of();
  private long lastBytes;
  private long lastTime;

  void add(Pause pause, boolean samplesWillCome) {
    if (samplesWillCome) {
      waiting.add(pause);
    } else {
      charge(pause, pause.suspects, pause.suspectBytes);
    }
  }

  void add(Allocation sample) {
    if (samples.size() == MOST_WAITING) {
      samples.remove();
    }
    samples.add(sample);
  }

  /** Charges the pauses up to this time, whose samples have all been added. */
  void settle(long until) {
    for (Pause pause = waiting.peek();
        pause != null && pause.time - until <= 0;
        pause = waiting.peek()) {
      waiting.remove();
      List<Allocation> before = new ArrayList<>();
      long bytes = 0;
      while (!samples.isEmpty() && samples.getFirst().time - pause.time <= 0) {
        bytes += samples.getFirst().bytes;
        before.add(samples.remove());
      }
      if (bytes > 0 || pause.time - pause.nanos - lastTime > FOLLOW_UP_NANOS || lastBytes == 0) {
        lastCauses = bytes > 0 ? before : pause.suspects;
        lastBytes = bytes > 0 ? bytes : pause.suspectBytes;
      }
      lastTime = pause.time;
      charge(pause, lastCauses, lastBytes);
    }
  }

  private static void charge(Pause pause, List<Allocation> causes, long bytes) {
    for (Allocation cause : causes) {
      if (cause.thread != null && cause.branch != null) {
        synchronized (cause.thread) {
          cause.branch.causedPauseNanos +=
              (long) ((double) pause.nanos * cause.bytes / Math.max(bytes, cause.bytes));
        }
      }
    }
  }
}
