package io.codaprof.internal.analysis;

import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A {@link TimeClass} in any tool's file, where names count too, and with start-up apart. */
public enum Activity {
  STARTUP("start-up"),
  COMPUTATION("computation"),
  MPI("MPI"),
  WAITING("waiting"),
  IO("I/O");

  private static final Set<String> STARTUP_CALLS = Set.of("mpi_init", "mpi_init_thread");
  private static final Set<String> WAITING_ROLES =
      Set.of("barrier", "implicit barrier", "task wait", "critical");

  /**
   * Regions that wait, by lower-case name. The body of a critical section is work, and only its
   * entry is waiting.
   */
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
    if (InferredRegions.hasCause(region, Inferred.Cause.CLASS_LOADING)) {
      return STARTUP;
    }
    return of(region.name(), region.paradigm(), region.role());
  }

  public static Activity of(RegionDef region) {
    if (region.key().equals(RegionDef.OWN_WORK.key())) {
      return STARTUP;
    }
    return of(region.name(), region.paradigm(), region.role());
  }

  private static Activity of(String regionName, String paradigm, String role) {
    String name = regionName.toLowerCase(Locale.ROOT);
    TimeClass stated = TimeClass.of(paradigm, role);
    if (stated == TimeClass.MPI || (isUnknown(paradigm) && name.startsWith("mpi_"))) {
      return STARTUP_CALLS.contains(name) ? STARTUP : MPI;
    }
    if (stated == TimeClass.WAITING
        || WAITING_ROLES.contains(role)
        || WAITING_NAMES.matcher(name).matches()) {
      return WAITING;
    }
    return stated == TimeClass.IO ? IO : COMPUTATION;
  }

  /** Whether a file leaves a role or paradigm open. */
  public static boolean isUnknown(String roleOrParadigm) {
    return roleOrParadigm.isEmpty() || roleOrParadigm.equals("unknown");
  }
}
