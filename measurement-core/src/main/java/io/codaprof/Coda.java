package io.codaprof;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.rank.Caller;
import io.codaprof.internal.rank.Measurement;
import io.codaprof.internal.rank.Ranks;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.tasks.CarriedTask;
import io.codaprof.internal.tasks.CarryingExecutor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/**
 * Defines regions and entities, carries them to other threads, and ends the measurement.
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
 * <p>Measurement starts with the first call to this class. Any thread may call it. Under {@code
 * CODA_ENABLE=off} it never starts, and all calls do nothing.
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
    if (!Ranks.isEnabled()) {
      return new Region(name, null, -1);
    }
    Caller caller = Caller.find();
    Measurement measurement = Ranks.of(caller.mpj()).measurement();
    if (measurement.settings().selection().ofRegion(name, caller.file()).isExcluded()) {
      return new Region(name, null, -1);
    }
    RegionDef definition =
        new RegionDef(
            role.paradigm, name, "", role.cubeRole, caller.file(), caller.line(), -1, Map.of());
    return new Region(
        name, measurement.recorders(), measurement.regions().defineIfRoom(definition));
  }

  /**
   * The entity of this name without attributes, on the calling rank. Keep it in a {@code static
   * final} field, and derive the others from it with {@link Entity#with}.
   */
  public static Entity entity(String name) {
    Objects.requireNonNull(name, "an entity needs a name");
    Caller caller = Caller.find();
    Measurement measurement = Ranks.of(caller.mpj()).measurement();
    boolean excluded =
        !Ranks.isEnabled()
            || measurement.settings().selection().ofRegion(name, caller.file()).isExcluded();
    return new Entity(
        RegionDef.entity(name, caller.file(), caller.line()),
        List.of(),
        measurement,
        excluded ? null : measurement.recorders());
  }

  /**
   * Wraps a task, so that it is charged to the present call path and its entities on whichever
   * thread it runs. Each call costs microseconds; {@link #carrying} is cheaper for many tasks.
   */
  public static Runnable carry(Runnable task) {
    Objects.requireNonNull(task, "there is no task to carry");
    return Ranks.isEnabled() ? CarriedTask.ofRunnable(task, recorders()) : task;
  }

  /** The same for a task with a result. */
  public static <V> Callable<V> carry(Callable<V> task) {
    Objects.requireNonNull(task, "there is no task to carry");
    return Ranks.isEnabled() ? CarriedTask.ofCallable(task, recorders()) : task;
  }

  /** An executor that charges each task to the call path that submitted it. */
  public static Executor carrying(Executor executor) {
    Objects.requireNonNull(executor, "there is no executor to wrap");
    if (!Ranks.isEnabled()) {
      return executor;
    }
    Recorders recorders = recorders();
    return task -> executor.execute(CarriedTask.ofRunnable(task, recorders));
  }

  /** The same for a pool. Shutting the result down shuts the pool down. */
  public static ExecutorService carrying(ExecutorService pool) {
    Objects.requireNonNull(pool, "there is no pool to wrap");
    return Ranks.isEnabled() ? new CarryingExecutor(pool, recorders()) : pool;
  }

  private static Recorders recorders() {
    return Ranks.of(Caller.find().mpj()).measurement().recorders();
  }

  /**
   * Leaves what all threads of the calling rank do out of the profile, until {@link #resume}. A
   * region may be open across either call, and keeps the time outside the pause. Pauses do not
   * nest: a second call does nothing.
   */
  public static void pause() {
    setPaused(true);
  }

  /** Ends the pause of the calling rank, if it has one. */
  public static void resume() {
    setPaused(false);
  }

  private static void setPaused(boolean paused) {
    if (Ranks.isEnabled()) {
      Ranks.of(Caller.find().mpj()).measurement().setPaused(paused);
    }
  }

  /**
   * Ends the measurement and writes the profile. Unless the agent does it, every rank must call it,
   * before {@code MPI.Finalize} and on a thread that may communicate. It returns when the file is
   * complete, and reports a failure on stderr instead of throwing. A second call does nothing.
   */
  public static void finish() {
    if (Ranks.isEnabled()) {
      Ranks.of(Caller.find().mpj()).finishPrivileged();
    }
  }
}
