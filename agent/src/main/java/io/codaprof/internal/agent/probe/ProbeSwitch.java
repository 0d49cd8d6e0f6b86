package io.codaprof.internal.agent.probe;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.record.Recorders;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Turns the probes of one method off, in two steps. Idle probes return at once, for a few
 * nanoseconds a visit. Removed ones cost nothing, but removing them voids the compiled code of the
 * method and of all that inlined it. So it waits until idling has cost about as much.
 */
final class ProbeSwitch {
  static final MethodHandle NO_TARGET = MethodHandles.constant(Methods.Target.class, null);

  /** Of all a rank's methods. They take about 0.3 s, as does compiling those methods again. */
  private static final int MOST_IDLE_VISITS = 64_000_000;

  private static final int VISITS_BETWEEN_CHECKS = 1_000_000;

  /** Threads that share the counter make each visit this much dearer. */
  private static final int SHARED_VISIT = 64;

  /** Those of all ranks are removed together, so that a caller of several is compiled once more. */
  private static final Queue<ProbeSwitch> IDLE = new ConcurrentLinkedQueue<>();

  private final MutableCallSite callSite;
  private final Recorders rank;

  // Plain: a thread that is late to see them times a few more visits, or loses a count.
  private boolean idle;
  private long firstThread;
  private int idleVisits;
  private int nextCheck = VISITS_BETWEEN_CHECKS;

  ProbeSwitch(MutableCallSite callSite, Recorders rank) {
    this.callSite = callSite;
    this.rank = rank;
  }

  void idle() {
    firstThread = ThreadRef.currentId();
    idle = true;
    IDLE.add(this);
  }

  void remove() {
    callSite.setTarget(NO_TARGET);
  }

  /** Whether the visit that begins now goes unrecorded. */
  boolean skipsVisit() {
    if (!idle) {
      return false;
    }
    idleVisits += ThreadRef.currentId() == firstThread ? 1 : SHARED_VISIT;
    if (idleVisits >= nextCheck) {
      removeAllIfDue();
    }
    return true;
  }

  @DontInline
  private void removeAllIfDue() {
    nextCheck = idleVisits + VISITS_BETWEEN_CHECKS;
    long visits = idleVisits;
    for (ProbeSwitch other : IDLE) {
      visits += other != this && other.rank == rank ? other.idleVisits : 0;
    }
    if (visits >= MOST_IDLE_VISITS) {
      for (ProbeSwitch each = IDLE.poll(); each != null; each = IDLE.poll()) {
        each.remove();
      }
      // In case a stack overflow came between taking this one and removing it.
      remove();
    }
  }
}
