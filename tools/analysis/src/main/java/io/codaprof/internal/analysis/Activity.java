package io.codaprof.internal.analysis;

import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.profile.RegionDef;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a region's own time is spent on: by its role and paradigm, else by well-known names. */
public enum Activity {
  STARTUP("start-up"),
  COMPUTATION("computation"),
  MPI("MPI"),
  WAITING("waiting"),
  IO("I/O");

  private static final Set<String> STARTUP_CALLS = Set.of("mpi_init", "mpi_init_thread");
  private static final Set<String> WAITING_ROLES =
      Set.of(RegionDef.ROLE_WAIT, "barrier", "implicit barrier", "task wait", "critical");

  /** Lower case. The body of a critical section is work, and only its entry is waiting. */
  private static final Pattern WAITING_NAMES =
      Pattern.compile(
          "!\\$omp (i?barrier|implicit barrier|taskwait|critical(?! sblock))\\b.*"
              + "|omp_set_(nest_)?lock"
              + "|pthread_(mutex_lock|cond_(timed)?wait|join|barrier_wait)");

  private final String label;

  Activity(String label) {
    this.label = label;
  }

  /** The name in running text. */
  public String label() {
    return label;
  }

  /** Whether the thread gets something done, and does not wait for MPI or another thread. */
  public boolean isWork() {
    return this == COMPUTATION || this == IO;
  }

  public static Activity of(CodeRegion region) {
    String name = region.name().toLowerCase(Locale.ROOT);
    if (region.paradigm().equals(RegionDef.PARADIGM_MPI)
        || (isUnknown(region.paradigm()) && name.startsWith("mpi_"))) {
      return STARTUP_CALLS.contains(name) ? STARTUP : MPI;
    }
    if (WAITING_ROLES.contains(region.role()) || WAITING_NAMES.matcher(name).matches()) {
      return WAITING;
    }
    boolean io =
        region.paradigm().equals(RegionDef.PARADIGM_IO)
            || region.role().startsWith(RegionDef.ROLE_IO);
    return io ? IO : COMPUTATION;
  }

  /** Whether a file leaves a role or paradigm open. */
  public static boolean isUnknown(String roleOrParadigm) {
    return roleOrParadigm.isEmpty() || roleOrParadigm.equals("unknown");
  }
}
