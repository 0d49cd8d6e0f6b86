package io.codaprof.internal.trace;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.trace.TraceEvent.Cause;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Sums the time between two steps by call path. The threads of a rank share it, since each drains
 * it before it gives a step.
 */
final class StepSums {
  /** Less CPU time than this between two polls is the loop around them, and no work. */
  private static final long SPIN_NANOS = 10_000;

  final LogIndex log;
  final RegionUse[] uses;
  final Wildcards wildcards = new Wildcards();
  final LoggedPauses pauses;
  final boolean hasInit;

  /** When the replay starts, on the rank's clock. */
  long start;

  boolean hasThreads;
  long spinNanos;

  private final PathTotals work;
  private final PathTotals timed;
  private final PathTotals paused;

  /** What has passed since a failed poll, until the next call shows whether it was work. */
  private final PathTotals gap;

  private final PathTotals timedInGap;
  private boolean inGap;
  private long gapWorkNanos;
  private long lockNanos;
  private long ownNanos;

  StepSums(LogIndex log) throws TraceException {
    this.log = log;
    String device = log.header().attributes().getOrDefault(Attributes.DEVICE, "");
    boolean spins = device.equals("native") || device.startsWith("library");
    uses = new RegionUse[log.paths().size()];
    Arrays.setAll(uses, path -> RegionUse.of(log.paths().region(path), spins));
    hasInit = Arrays.asList(uses).contains(RegionUse.INIT);
    pauses = new LoggedPauses(log);
    work = new PathTotals(uses.length);
    timed = new PathTotals(uses.length);
    paused = new PathTotals(uses.length);
    gap = new PathTotals(uses.length);
    timedInGap = new PathTotals(uses.length);
  }

  void visit(int path) {
    work.add(path, 0, 1);
  }

  void work(int path, long nanos) {
    (inGap ? gap : work).add(path, nanos, 0);
    gapWorkNanos += inGap && uses[path] == RegionUse.WORK ? nanos : 0;
  }

  void sleep(int path, long nanos) {
    (inGap ? timedInGap : timed).add(path, nanos, 0);
  }

  void pause(int path, long nanos) {
    if (!inGap) {
      paused.add(path, nanos, 0);
    }
  }

  void lock(long nanos) {
    lockNanos += nanos;
  }

  void ownWork(long nanos) {
    ownNanos += nanos;
  }

  void openGap() {
    inGap = true;
  }

  void closeGap(boolean byPoll) {
    if (!inGap) {
      return;
    }
    if (byPoll && gapWorkNanos < SPIN_NANOS) {
      gap.drain(dropped -> {});
      timedInGap.drain(dropped -> {});
      spinNanos += gapWorkNanos;
    } else {
      gap.drain(kept -> work.add(kept.path(), kept.nanos(), 0));
      timedInGap.drain(kept -> timed.add(kept.path(), kept.nanos(), 0));
    }
    inGap = false;
    gapWorkNanos = 0;
  }

  void drain(Consumer<TraceEvent> steps) {
    closeGap(false);
    work.drain(steps::accept);
    timed.drain(sum -> steps.accept(lapse(Cause.SLEEP_OR_IO, sum)));
    paused.drain(sum -> steps.accept(lapse(Cause.COLLECTION, sum)));
    if (lockNanos > 0) {
      steps.accept(new TraceEvent.Lapse(Cause.LOCK, 0, lockNanos));
    }
    if (ownNanos > 0) {
      steps.accept(new TraceEvent.Lapse(Cause.OWN_WORK, 0, ownNanos));
    }
    lockNanos = 0;
    ownNanos = 0;
  }

  private static TraceEvent lapse(Cause cause, TraceEvent.Work sum) {
    return new TraceEvent.Lapse(cause, sum.path(), sum.nanos());
  }
}
