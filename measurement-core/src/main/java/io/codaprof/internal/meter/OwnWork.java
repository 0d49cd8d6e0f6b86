package io.codaprof.internal.meter;

import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import java.util.ArrayList;
import java.util.List;

/**
 * Work that Coda does on a thread of the program, such as rewriting a class. Its time, CPU work and
 * allocation are left out of the call paths that are open.
 */
public final class OwnWork {
  private final List<Recorder> recorders = new ArrayList<>(1);
  private final long start = System.nanoTime();

  private OwnWork() {}

  /** Until {@link #end}, the thread records nothing. Work within such work counts once. */
  public static OwnWork begin() {
    beforeAllocating();
    OwnWork work = new OwnWork();
    for (Recorders rank : Recorders.ofAllRanks()) {
      Recorder recorder = rank.currentIfAny();
      if (recorder != null && !recorder.paused) {
        recorder.followPauses();
        recorder.meter().beginsLeavingOut();
        work.recorders.add(recorder);
      }
    }
    for (int i = 0; i < work.recorders.size(); i++) {
      work.recorders.get(i).paused = true;
    }
    return work;
  }

  public void end() {
    long nanos = System.nanoTime() - start;
    for (int i = 0; i < recorders.size(); i++) {
      recorders.get(i).paused = false;
      recorders.get(i).leaveOut(nanos);
    }
    afterAllocating();
  }

  /** Keeps what the thread allocates out of the metrics, where only that is worth leaving out. */
  public static void beforeAllocating() {
    if (EventMetrics.anyInJvm) {
      bracket(true);
    }
  }

  public static void afterAllocating() {
    if (EventMetrics.anyInJvm) {
      bracket(false);
    }
  }

  private static void bracket(boolean before) {
    List<Recorders> ranks = Recorders.ofAllRanks();
    // By index, since an iterator is an allocation.
    for (int i = 0; i < ranks.size(); i++) {
      Recorder recorder = ranks.get(i).currentIfAny();
      if (recorder != null && !recorder.paused) {
        if (before) {
          recorder.meter().beforeOwnWork();
        } else {
          recorder.meter().afterOwnWork(1);
        }
      }
    }
  }
}
