package io.codaprof.internal.record;

import io.codaprof.internal.profile.Column;
import java.util.List;

/**
 * What is measured when one thread enters or leaves a node. The recorder itself keeps only the
 * position and the visits.
 *
 * <p>A class and not an interface: while only one subclass is loaded, the JIT calls it without a
 * check. Only the recorder's owner calls it, but for the last two methods.
 */
public abstract class Meter {
  /** If it throws, nothing may have been charged to the visit, which then does not begin. */
  public abstract void enter(Node node);

  /** If it throws, the visit stays open. */
  public abstract void leave(Node node);

  /** The visit that has just begun really began up to this much earlier, unseen. */
  public abstract void backdate(Node node, long nanos);

  /** A wait of about this length has just ended, and is about to be recorded. */
  public void missedWait(long nanos) {}

  /**
   * The thread changes from one call path to another at this time. No visit begins or ends.
   *
   * @param lasted takes how long the visit of each node on the old path has lasted
   * @param resumed how long that of each node on the new path had lasted
   */
  public abstract void jump(long now, Node[] from, long[] lasted, Node[] to, long[] resumed);

  /** The thread is back on its own call path, in this node. */
  public void returned(Node node) {}

  /** What the thread allocates or uses from here on is Coda's doing. */
  public void beforeOwnWork() {}

  /** Ends what {@link #beforeOwnWork} began. The tree has this many nodes now. */
  public void afterOwnWork(int nodes) {}

  /** Whether nothing is kept beside the nodes. */
  public boolean isEmpty() {
    return true;
  }

  /** The columns of what is kept beside the nodes, over these nodes. Node -1 has no values. */
  public List<Column> columns(int[] nodes) {
    return List.of();
  }
}
