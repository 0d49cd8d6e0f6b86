package io.codaprof;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.Unrecorded;
import org.jspecify.annotations.Nullable;

/**
 * A named piece of a program, made by {@link Coda#region}. Any number of threads may be inside it
 * at once. On a call path that the thread has visited before, entering and leaving allocate nothing
 * and take no lock.
 */
public final class Region {
  /** What the time spent in a region itself, outside the regions within it, counts as. */
  public enum Role {
    /** Computation. */
    COMPUTE(RegionDef.PARADIGM_USER, RegionDef.ROLE_FUNCTION),
    /** Waiting for other threads. */
    WAIT(RegionDef.PARADIGM_USER, RegionDef.ROLE_WAIT),
    /** Communication, and waiting for other ranks. */
    MPI(RegionDef.PARADIGM_MPI, RegionDef.ROLE_FUNCTION),
    /** Reading and writing. */
    IO(RegionDef.PARADIGM_IO, RegionDef.ROLE_IO);

    final String paradigm;
    final String cubeRole;

    Role(String paradigm, String cubeRole) {
      this.paradigm = paradigm;
      this.cubeRole = cubeRole;
    }
  }

  /** A visit to a region, for {@code try}-with-resources. Only Coda implements it. */
  public interface Scope extends AutoCloseable {
    /** Leaves the region. Call it on the thread that entered. */
    @Override
    void close();
  }

  private final String name;

  /**
   * Null if the region is filtered out or Coda is off. The JVM tests for null anyway, so the others
   * pay nothing.
   */
  private final @Nullable Recorders recorders;

  private final int id;

  Region(String name, @Nullable Recorders recorders, int id) {
    this.name = name;
    this.recorders = recorders;
    this.id = id;
  }

  /** Enters the region. Leave it by closing the result or by {@link #exit}, not both. */
  public Scope enter() {
    return recorders == null ? Unrecorded.SCOPE : recorders.current().enter(id);
  }

  /** Leaves the region, and with a warning any region that is still open inside it. */
  public void exit() {
    if (recorders != null) {
      recorders.current().exit(id);
    }
  }

  /** The region's name. */
  @Override
  public String toString() {
    return name;
  }
}
