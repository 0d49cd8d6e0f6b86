package io.codaprof.internal.record;

import io.codaprof.Region;
import java.util.Arrays;

/** The call path from which a task was handed over. Any thread may use it, any number of times. */
public final class Submission {
  private final Recorders recorders;

  /** Whether the path starts at the root of the call tree, and not below {@code THREADS}. */
  private final boolean belowRoot;

  /** From the outermost on. */
  private final int[] regions;

  private Submission(Recorders recorders, boolean belowRoot, int[] regions) {
    this.recorders = recorders;
    this.belowRoot = belowRoot;
    this.regions = regions;
  }

  /** Where the calling thread is now. */
  public static Submission here(Recorders recorders) {
    Recorder submitter = recorders.current();
    int[] path = submitter.openNodes();
    Node[] nodes = submitter.nodes;
    boolean foreign = path.length > 0 && nodes[path[0]].region == RegionTable.OTHER_ROOT;
    int[] regions = new int[path.length];
    int length = 0;
    for (int i = foreign ? 1 : 0; i < path.length; i++) {
      int region = nodes[path[i]].region;
      if (region != RegionTable.COLLAPSE && region != RegionTable.OVERFLOW) {
        regions[length++] = region;
      }
    }
    return new Submission(
        recorders,
        recorders.isInitial(submitter) != foreign,
        Arrays.copyOf(regions, withoutCycle(regions, length)));
  }

  /** Charges what the calling thread does to this call path, until it closes the result. */
  public Region.Scope resume() {
    Recorder worker = recorders.current();
    return new Detour(worker, recorders.isInitial(worker) != belowRoot, regions);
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
}
