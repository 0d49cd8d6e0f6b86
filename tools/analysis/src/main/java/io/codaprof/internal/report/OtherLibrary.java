package io.codaprof.internal.report;

import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.profile.Attributes;

/** Runs on a package {@code mpi} that is not MPJ Express. */
public final class OtherLibrary {
  /** Why their profiles know nothing of messages. */
  public static final String REASON = "outside MPJ Express, Coda only times MPI calls.";

  private OtherLibrary() {}

  public static boolean ran(CubeFile file) {
    return file.attributes()
        .getOrDefault(Attributes.DEVICE, "")
        .startsWith(Attributes.OTHER_LIBRARY);
  }
}
