package io.codaprof.internal.tasks;

import io.codaprof.Region;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.RegionTable;

/**
 * A thread's stay on the call path of a task's submitter. The clocks of the thread's own open nodes
 * stand still meanwhile. Those of the borrowed path run but count no visit, so every caller still
 * contains its callees and no exclusive time can go negative.
 */
final class CarriedPath implements Region.Scope {
  private final Recorder recorder;
  private final Node[] suspended;

  /** How long each suspended visit had lasted. The task may enter the same nodes. */
  private final long[] elapsed;

  private final int[] collapsed;
  private final Node task;
  private boolean closed;

  /**
   * @param otherRoot whether the path is the initial thread's and this thread is not, or the
   *     reverse
   */
  CarriedPath(Recorder recorder, boolean otherRoot, int[] regions) {
    this.recorder = recorder;
    // An overflow of the stack must come before the tree changes, or not at all.
    Recorder.reserveStack(32);
    suspended = recorder.openNodes();
    elapsed = new long[suspended.length];
    Node[] borrowed = recorder.borrow(otherRoot, regions);
    collapsed = recorder.swapCollapsed(new int[0]);
    long now = System.nanoTime();
    recorder.jump(now, suspended, elapsed, borrowed, new long[borrowed.length]);
    task = recorder.enterToBackdate(RegionTable.ASYNC, Long.MAX_VALUE);
    // The task begins and ends with the jumps, which leaves the borrowed nodes no time of their
    // own.
    if (task.id != Recorder.NOT_IN_TREE) {
      recorder.meter().backdate(task, task.lastEvent() - now);
    }
  }

  @Override
  public void close() {
    if (closed || !recorder.owner().isCurrent()) {
      return;
    }
    closed = true;
    boolean wasOpen = recorder.isOpen(task);
    task.close();
    long now = wasOpen ? task.lastEvent() : System.nanoTime();
    Node[] borrowed = recorder.openNodes();
    recorder.jump(now, borrowed, new long[borrowed.length], suspended, elapsed);
    recorder.swapCollapsed(collapsed);
    recorder.meter().returned(recorder.currentNode());
  }
}
