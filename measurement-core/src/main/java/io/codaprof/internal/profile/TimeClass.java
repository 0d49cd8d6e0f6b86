package io.codaprof.internal.profile;

/** What the time of a region itself, outside its callees, is spent on. */
public enum TimeClass {
  COMPUTATION,
  MPI,
  WAITING,
  IO;

  public static TimeClass of(String paradigm, String role) {
    if (paradigm.equals(RegionDef.PARADIGM_MPI)) {
      return MPI;
    }
    if (role.equals(RegionDef.ROLE_WAIT)) {
      return WAITING;
    }
    return paradigm.equals(RegionDef.PARADIGM_IO) || role.startsWith(RegionDef.ROLE_IO)
        ? IO
        : COMPUTATION;
  }

  public static TimeClass of(RegionDef region) {
    return of(region.paradigm(), region.role());
  }

  /** Whether the thread gets something done, and does not wait for MPI or another thread. */
  public boolean isWork() {
    return this == COMPUTATION || this == IO;
  }
}
