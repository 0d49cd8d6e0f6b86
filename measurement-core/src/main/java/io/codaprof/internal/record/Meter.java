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

  /**
   * The visits that begin from now on are about to be backdated by this much. A trace cannot take
   * an event back, so it must know ahead. Zero ends it.
   */
  public void willBackdate(long nanos) {}

  /** The thread begins work of Coda's, which will be left out. */
  public void beginsLeavingOut() {}

  /** This much time, which has just passed, has been taken out of every open visit. */
  public void leftOut(long nanos) {}

  /** The thread hands a task over. Returns the task's number in the trace, or 0 without one. */
  public long handsOver() {
    return 0;
  }

  /** The thread takes up the task with this number. */
  public void beginsTask(long task) {}

  /** The thread has done the task with this number. */
  public void endsTask(long task) {}

  /** The thread meets others. The subject is a thread's id, or else an object's identity hash. */
  public void ties(Tie tie, long subject) {}

  /** The meter that fills the profile. */
  public Meter untraced() {
    return this;
  }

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
