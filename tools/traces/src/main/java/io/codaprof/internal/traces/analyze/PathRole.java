package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import java.util.regex.Pattern;

/** What a call path's own time means to the analysis. */
enum PathRole {
  /** Also a sleep, which no other thread ends. */
  WORK,
  IDLE,
  AWAITS_TASKS,
  MPI,
  INIT,
  FINALIZE;

  private static final Pattern OF_TASKS =
      Pattern.compile("Future|ForkJoin|\\.invoke|\\.awaitTermination");

  boolean isIdle() {
    return this == IDLE || this == AWAITS_TASKS;
  }

  static PathRole of(RegionDef region) {
    String name = region.name();
    return switch (TimeClass.of(region)) {
      case WAITING ->
          name.endsWith(".sleep") ? WORK : OF_TASKS.matcher(name).find() ? AWAITS_TASKS : IDLE;
      case MPI ->
          name.startsWith("MPI_Init")
              ? INIT
              : name.equals(RegionDef.FINALIZE.name()) ? FINALIZE : MPI;
      default -> WORK;
    };
  }
}
