package io.codaprof.internal.trace;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.util.Set;
import java.util.regex.Pattern;

/** What a replay makes of the time in a region itself. */
enum RegionUse {
  WORK,
  /** Coda's own, which is left out. */
  OWN,
  /** A sleep or I/O. Its CPU time is work, as in the next two, and the rest keeps its length. */
  TIMED,
  /** The wait for a lock, which is left out. */
  LOCK,
  /** A wait that another thread ends. */
  WAIT,
  /** It lies before the replay. */
  INIT,
  /** The machine's network stands for its waiting and its transfers. */
  CALL,
  /** A call that waits on the CPU, so that its work cannot be told. */
  SPINNING_CALL,
  /** A call if it finds something, and else only a visit. */
  POLL;

  /** MPJ's Abort and Cancel do nothing. */
  private static final Set<String> LOCAL =
      Set.of(
          "MPI_Abort",
          "MPI_Cancel",
          "MPI_Buffer_attach",
          "MPI_Pack",
          "MPI_Unpack",
          "MPI_Send_init",
          "MPI_Ssend_init",
          "MPI_Bsend_init",
          "MPI_Rsend_init",
          "MPI_Recv_init",
          "MPI_Comm_free");

  private static final Set<String> POLLS =
      Set.of("MPI_Iprobe", "MPI_Test", "MPI_Testall", "MPI_Testany", "MPI_Testsome");

  private static final Set<String> SPINNING = Set.of("MPI_Probe", "MPI_Waitany", "MPI_Waitsome");
  private static final Pattern NEVER_WAITS = Pattern.compile("MPI_(I.*|Bsend|Start.*)");
  private static final Pattern SLEEPS =
      Pattern.compile(".*sleep|Process\\.waitFor|LockSupport\\.park(Nanos|Until)");
  private static final Pattern LOCKS = Pattern.compile("synchronized|(Stamped)?Lock\\..*");

  /** The flag tells that the MPI library may spin in every call that waits, as native ones do. */
  static RegionUse of(RegionDef region, boolean librarySpins) {
    String name = region.name();
    return switch (TimeClass.of(region)) {
      case COMPUTATION -> region.key().equals(RegionDef.OWN_WORK.key()) ? OWN : WORK;
      case IO -> TIMED;
      case WAITING ->
          SLEEPS.matcher(name).matches() ? TIMED : LOCKS.matcher(name).matches() ? LOCK : WAIT;
      case MPI -> ofCall(name, librarySpins);
    };
  }

  static TraceEvent.WaitKind kindOfWait(String name) {
    if (name.equals("BlockingQueue.take")) {
      return TraceEvent.WaitKind.ITEM;
    }
    return name.startsWith("Object.") || name.startsWith("Condition.") || name.startsWith("Sema")
        ? TraceEvent.WaitKind.NOTIFICATION
        : TraceEvent.WaitKind.ARRIVALS;
  }

  boolean isCall() {
    return this == CALL || this == SPINNING_CALL || this == POLL;
  }

  private static RegionUse ofCall(String name, boolean librarySpins) {
    if (name.equals("MPI_Init")) {
      return INIT;
    } else if (LOCAL.contains(name)) {
      return WORK;
    } else if (POLLS.contains(name)) {
      return POLL;
    }
    boolean spins = librarySpins ? !NEVER_WAITS.matcher(name).matches() : SPINNING.contains(name);
    return spins ? SPINNING_CALL : CALL;
  }
}
