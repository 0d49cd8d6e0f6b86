package io.codaprof.internal.tasks;

import io.codaprof.Region;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.RegionTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The call path from which a task was handed over. Any thread may use it, any number of times. */
public final class Submission {
  private final Recorders recorders;

  /** Whether the path starts at the root of the call tree, and not below {@code THREADS}. */
  private final boolean belowRoot;

  /** From the outermost on. */
  private final int[] regions;

  /** The task's number in the trace, or 0. */
  private final long task;

  private Submission(Recorders recorders, boolean belowRoot, int[] regions, long task) {
    this.task = task;
    this.recorders = recorders;
    this.belowRoot = belowRoot;
    this.regions = regions;
  }

  /** Where the calling thread is now. */
  public static Submission here(Recorders recorders) {
    Recorder submitter = recorders.current();
    Node[] path = submitter.openNodes();
    boolean foreign = path.length > 0 && path[0].region == RegionTable.OTHER_ROOT;
    int[] regions = new int[path.length];
    int length = 0;
    int taskStart = path.length;
    for (int i = foreign ? 1 : 0; i < path.length; i++) {
      int region = path[i].region;
      if (region == RegionTable.ASYNC) {
        regions[length++] = region;
        taskStart = length;
      } else if (region != RegionTable.COLLAPSE
          && region != RegionTable.OVERFLOW
          // Tasks that both recurse and fork would have a path for each way to mix the two.
          && !contains(regions, taskStart, length, region)) {
        regions[length++] = region;
      }
    }
    return new Submission(
        recorders,
        recorders.isInitial(submitter) != foreign,
        Arrays.copyOf(regions, withoutCycle(regions, length)),
        submitter.meter().handsOver());
  }

  /** A hand-over that only the trace notes. It has no call path, and cannot be resumed. */
  public static Submission traced(Recorders recorders) {
    return new Submission(recorders, false, new int[0], recorders.current().meter().handsOver());
  }

  /**
   * The rank whose open region the calling thread entered last, or null if it is in no region. A
   * thread of the common pool may run one rank's task while it waits in another's.
   */
  public static @Nullable Recorders rankInRegion(List<Recorders> ranks) {
    Recorders latest = null;
    long latestEntry = 0;
    for (Recorders rank : ranks) {
      Recorder recorder = rank.currentIfAny();
      Node node = recorder == null ? null : innermost(recorder);
      if (node != null && (latest == null || node.lastEvent() - latestEntry > 0)) {
        latest = rank;
        latestEntry = node.lastEvent();
      }
    }
    return latest;
  }

  /** As {@link #rankInRegion}, or else the only rank for which the calling thread has recorded. */
  public static @Nullable Recorders rankOfThisThread(List<Recorders> ranks) {
    Recorders only = null;
    for (int i = 0; i < ranks.size(); i++) {
      if (ranks.get(i).currentIfAny() != null) {
        if (only != null) {
          return rankInRegion(ranks);
        }
        only = ranks.get(i);
      }
    }
    return only;
  }

  /**
   * Whether the calling thread has just taken up a task from this call path. So it is when both the
   * agent and a wrapper carry the same task.
   */
  boolean isResumed() {
    Recorder worker = recorders.current();
    Node node = innermost(worker);
    if (node == null || node.region != RegionTable.ASYNC) {
      return false;
    }

    node = node.caller();
    for (int i = regions.length - 1; i >= 0; i--, node = node.caller()) {
      if (node.region != regions[i]) {
        return false;
      }
    }
    boolean otherRoot = recorders.isInitial(worker) != belowRoot;
    return node.region == (otherRoot ? RegionTable.OTHER_ROOT : RegionTable.ROOT);
  }

  /** Charges what the calling thread does to this call path, until it closes the result. */
  public Region.Scope resume() {
    return begin(null, true);
  }

  /**
   * Tells the trace that the calling thread runs the task, until it closes the result.
   *
   * @param object the task as its pool knows it, which others may wait on
   * @param carried whether the thread also moves to this call path
   */
  public Region.Scope begin(@Nullable Object object, boolean carried) {
    Recorder worker = recorders.current();
    if (!carried) {
      return TracedTask.begin(worker, task, object, null);
    }
    Region.Scope path = new CarriedPath(worker, recorders.isInitial(worker) != belowRoot, regions);
    try {
      return task == 0 ? path : TracedTask.begin(worker, task, object, path);
    } catch (VirtualMachineError noRoom) {
      // Only the trace lacks this task. The worker must still leave the path.
      return path;
    }
  }

  /**
   * A task that submits its like would deepen the path for ever. So if the part since the last
   * hand-over repeats an earlier one, the path ends with that. Returns the length that remains.
   */
  private static int withoutCycle(int[] regions, int length) {
    int last = length;
    while (last > 0 && regions[last - 1] != RegionTable.ASYNC) {
      last--;
    }
    for (int start = 0, end = 0; end < last; end++) {
      if (regions[end] == RegionTable.ASYNC) {
        if (start > 0 && Arrays.equals(regions, start, end, regions, last, length)) {
          return end;
        }
        start = end + 1;
      }
    }
    return length;
  }

  private static @Nullable Node innermost(Recorder recorder) {
    Node node = recorder.currentNode();
    return node.region == RegionTable.ROOT ? null : node;
  }

  private static boolean contains(int[] regions, int from, int to, int region) {
    for (int i = from; i < to; i++) {
      if (regions[i] == region) {
        return true;
      }
    }
    return false;
  }
}
