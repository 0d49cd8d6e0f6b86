package io.codaprof.internal.trace;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.util.Set;

/** What a replay makes of the time in a region itself. */
enum RegionUse {
  WORK,
  /** Its CPU time is work, and the rest is left out. */
  BLOCKED,
  /** It lies before the replay. */
  INIT,
  /** The machine's network stands for it. */
  CALL,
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

  static RegionUse of(RegionDef region) {
    return switch (TimeClass.of(region)) {
      case COMPUTATION -> WORK;
      case WAITING, IO -> BLOCKED;
      case MPI -> ofCall(region.name());
    };
  }

  private static RegionUse ofCall(String name) {
    if (name.equals("MPI_Init")) {
      return INIT;
    }
    return LOCAL.contains(name) ? WORK : POLLS.contains(name) ? POLL : CALL;
  }
}
