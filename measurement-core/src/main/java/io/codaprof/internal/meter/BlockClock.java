package io.codaprof.internal.meter;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.RegionTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The CPU time and visits of the logged thread since its last communicating call, by call path.
 * Only that thread may use it.
 */
public final class BlockClock {
  /** Takes the work of one call path. */
  public interface Sink {
    void work(int path, long nanos, long visits) throws IOException;
  }

  /** Less CPU time than this between two polls is the loop around them, and no work. */
  private static final long SPIN_NANOS = 10_000;

  private static final int NONE = -1;

  private final Recorder recorder;
  private final CpuReadings readings;
  private final RegionTable regions;
  private final CallPaths paths;
  private final long boundaryCost;
  private final LongSupplier cpu;
  private final NodeTotals work = new NodeTotals();

  /** What has passed since a failed poll, until the next call shows whether it was work. */
  private final NodeTotals gap = new NodeTotals();

  private boolean inGap;
  private long gapWorkNanos;
  private long gapBlockedNanos;
  private long blockedNanos;
  private long spinNanos;

  // By node, filled as it is needed.

  private int[] pathOfNode = {};

  /** The node of the communicating call that is under way. */
  private int calling = NONE;

  private long lastCpu;
  private long lastWall;
  private boolean unreadable;

  /** Whose time is passing. */
  int charged;

  /** Starts on the calling thread, which is inside {@code MPI.Init}. It adds to the tree. */
  public BlockClock(Recorders rank, CallPaths paths) {
    this(rank, paths, CpuClock::now, CpuClock.boundaryCost());
  }

  BlockClock(Recorders rank, CallPaths paths, LongSupplier cpu, long boundaryCost) {
    this.cpu = cpu;
    this.boundaryCost = boundaryCost;
    this.paths = paths;
    regions = rank.context.regions;
    recorder = rank.current();
    readings = readingsOf(recorder);
    readings.unlogged.becomeLogged();
    settleOtherThreads(rank);
    readings.rank.unloggedNanos.set(0);
    for (Node open : recorder.openNodes()) {
      work.add(open.id, 0, 1);
    }
    charged = recorder.currentNode().id;
    calling = classOf(charged) == TimeClass.MPI ? charged : NONE;
    skip();
    readings.clock = this;
  }

  /** The clock of the calling thread, if that is logged on any rank. */
  public static @Nullable BlockClock current() {
    for (Recorders rank : Recorders.ofAllRanks()) {
      CpuReadings own = CombinedMeter.cpuOf(rank.currentIfAny());
      if (own != null && own.clock != null) {
        return own.clock;
      }
    }
    return null;
  }

  /**
   * The CPU time of the rank's other threads. Any thread may ask, and asking often keeps more of
   * what a thread does outside regions before it ends.
   */
  public static long settleOtherThreads(Recorders rank) {
    for (Recorder each : rank.unfolded()) {
      readingsOf(each).unlogged.settle();
    }
    return readingsOf(rank.initial()).rank.unloggedNanos.get();
  }

  private static CpuReadings readingsOf(Recorder recorder) {
    return Objects.requireNonNull(CombinedMeter.cpuOf(recorder), "the rank is not traced");
  }

  /** Charges the time since the last reading. */
  public void tick() {
    boolean waiting = classOf(charged) == TimeClass.WAITING || classOf(charged) == TimeClass.IO;
    // Before the CPU clock, whose reading may cost the thread its core.
    long wall = waiting ? System.nanoTime() - lastWall : 0;
    long before = lastCpu;
    skip();
    long used = lastCpu - before;
    if (charged == calling) {
      return;
    }
    addBlocked(wall - used);
    (inGap ? gap : work).add(charged, used - boundaryCost, 0);
    gapWorkNanos += inGap && !waiting ? used - boundaryCost : 0;
  }

  /** Forgets the time since the last reading, which was Coda's own. */
  public void skip() {
    lastCpu = cpu.getAsLong();
    lastWall = System.nanoTime();
    unreadable |= lastCpu < 0;
  }

  /** A communicating call has begun, and its own time is no work. */
  public void beginCall(boolean poll) {
    if (classOf(charged) != TimeClass.MPI) {
      // The call has no node of its own, so no boundary has been read.
      tick();
    }
    calling = charged;
    if (inGap && !(poll && gapWorkNanos < SPIN_NANOS)) {
      for (int i = 0; i < gap.count; i++) {
        work.add(gap.nodes[i], gap.nanos[gap.nodes[i]], 0);
      }
      blockedNanos += gapBlockedNanos;
    } else {
      spinNanos += gapWorkNanos;
    }
    gap.clear();
    inGap = false;
    gapWorkNanos = 0;
    gapBlockedNanos = 0;
  }

  /**
   * Hands over the work before the present call, and returns the call's path. Its visit is left to
   * the caller to log.
   */
  public int drain(RegionDef call, Sink sink) throws IOException {
    boolean hasNode = classOf(calling) == TimeClass.MPI;
    work.add(calling, 0, hasNode ? -1 : 0);
    for (int i = 0; i < work.count; i++) {
      int node = work.nodes[i];
      if (work.nanos[node] > 0 || work.visits[node] > 0) {
        sink.work(pathOf(node), Math.max(0, work.nanos[node]), Math.max(0, work.visits[node]));
      }
    }
    work.clear();
    return hasNode ? pathOf(calling) : paths.child(pathOf(calling), call);
  }

  /** The call is about to return. If it is a poll that found nothing, spinning may follow. */
  public void endCall(boolean failedPoll) {
    if (calling != NONE && classOf(calling) != TimeClass.MPI) {
      skip();
      calling = NONE;
    }
    inGap = failedPoll;
  }

  /** The wall-clock time in which the thread slept, waited for threads or did I/O. */
  public long blockedNanos() {
    return blockedNanos;
  }

  /** The CPU time between polls that was dropped, outside waits and I/O. It may have been work. */
  public long spinNanos() {
    return Math.max(0, spinNanos);
  }

  /** Whether the JVM has told the CPU time at every reading. */
  public boolean isReadable() {
    return !unreadable;
  }

  /** Reads no more clocks at boundaries. */
  public void stop() {
    readings.clock = null;
  }

  void visit(Node node) {
    work.add(node.id, 0, 1);
  }

  /** A wait of about this length has just ended, unseen. */
  void addPastWait(long nanos) {
    long before = lastCpu;
    tick();
    addBlocked(nanos - (lastCpu - before));
  }

  private void addBlocked(long nanos) {
    if (nanos > 0 && inGap) {
      gapBlockedNanos += nanos;
    } else if (nanos > 0) {
      blockedNanos += nanos;
    }
  }

  private TimeClass classOf(int node) {
    return regions.classOf(recorder.node(node).region);
  }

  private int pathOf(int id) {
    if (id >= pathOfNode.length) {
      pathOfNode = Arrays.copyOf(pathOfNode, 2 * id + 16);
    }
    if (id != 0 && pathOfNode[id] == CallPaths.ROOT) {
      Node node = recorder.node(id);

      int caller = pathOf(node.parent);
      int region = paths.define(regions.get(node.region));
      pathOfNode[id] = paths.child(caller, region, regions.parametersOf(node.region));
    }
    return pathOfNode[id];
  }
}
