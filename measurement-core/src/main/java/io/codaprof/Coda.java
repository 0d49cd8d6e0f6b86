package io.codaprof;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.Caller;
import io.codaprof.internal.record.Measurement;
import io.codaprof.internal.record.Ranks;
import java.util.Map;
import java.util.Objects;

/**
 * Defines regions and ends the measurement.
 *
 * <pre>{@code
 * private static final Region SOLVE = Coda.region("solve");
 *
 * args = MPI.Init(args);
 * try (var scope = SOLVE.enter()) {
 *   solve();
 * }
 * Coda.finish();
 * MPI.Finalize();
 * }</pre>
 *
 * <p>Measurement starts with the first call to this class. Any thread may call it.
 */
public final class Coda {
  private Coda() {}

  /** The region of this name, whose time is computation. */
  public static Region region(String name) {
    return region(name, Region.Role.COMPUTE);
  }

  /**
   * The region of this name and role, on the calling rank. Looking it up costs microseconds, so
   * keep it in a {@code static final} field. A region that the filter file excludes records
   * nothing.
   */
  public static Region region(String name, Region.Role role) {
    Objects.requireNonNull(name, "a region needs a name");
    Objects.requireNonNull(role, "a region needs a role, such as Region.Role.COMPUTE");
    Caller caller = Caller.find();
    Measurement measurement = Ranks.of(caller.mpj()).measurement();
    if (measurement.settings().selection().ofRegion(name, caller.file()).isExcluded()) {
      return new Region(name, null, -1);
    }
    RegionDef definition =
        new RegionDef(
            role.paradigm, name, "", role.cubeRole, caller.file(), caller.line(), -1, Map.of());
    return new Region(name, measurement.recorders(), measurement.regions().define(definition));
  }

  /**
   * Ends the measurement and writes the profile. Unless the agent does it, every rank must call it,
   * before {@code MPI.Finalize} and on a thread that may communicate. It returns when the file is
   * complete, and reports a failure on stderr instead of throwing. A second call does nothing.
   */
  public static void finish() {
    Ranks.of(Caller.find().mpj()).finish();
  }
}
