package io.codaprof.internal.agent.tasks;

import io.codaprof.Region;
import io.codaprof.internal.agent.tasks.PendingTasks.Kind;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.tasks.Submission;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/**
 * What the JDK's executors call. None of it throws: where the stack or the heap is used up, the
 * task runs without its origin.
 */
public final class TaskProbes {
  private static final PendingTasks PENDING = new PendingTasks();
  private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();

  /** Whether tasks move to their origin's call path, or are only traced. Set before any probe. */
  static boolean carries = true;

  private TaskProbes() {}

  public static void queued(@Nullable Object task, @Nullable Object pool) {
    remember(task, pool, Kind.QUEUED);
  }

  public static void scheduled(@Nullable Object task, Object pool) {
    remember(task, pool, Kind.SCHEDULED);
  }

  /** A fork-join task does not know its pool when it runs, so none is noted. */
  public static void forked(@Nullable Object task, @Nullable Object pool) {
    if (!runsVirtualThreads(pool)) {
      remember(task, null, Kind.SINGLE);
    }
  }

  public static void forkedLater(@Nullable Object task, Object pool) {
    if (!runsVirtualThreads(pool)) {
      remember(task, null, Kind.SCHEDULED);
    }
  }

  /** A stage without an executor is no task: it runs inside whatever completes its source. */
  public static void declared(Object stage, @Nullable Object executor) {
    if (executor != null) {
      remember(stage, null, Kind.DECLARED);
    }
  }

  public static void rejected(Object task, Object pool) {
    try {
      PENDING.takeBack(task, pool);
    } catch (VirtualMachineError e) {
      // The origin goes when the task is collected.
    }
  }

  public static void removed(boolean found, @Nullable Object task, Object pool) {
    discarded(found ? task : null, pool);
  }

  public static void discarded(@Nullable Object task, Object pool) {
    try {
      if (task != null) {
        PENDING.takeOldest(task, pool);
      }
    } catch (VirtualMachineError e) {
      // The origin goes when the task is collected.
    }
  }

  /** Moves the calling thread to the task's origin, if it has one. */
  public static Region.@Nullable Scope begin(Object task, @Nullable Object pool) {
    try {
      Submission origin = PENDING.takeOldest(task, pool);
      return origin == null ? null : origin.begin(task, carries);
    } catch (VirtualMachineError e) {
      return null;
    }
  }

  /** A second call does nothing. */
  public static void end(Region.@Nullable Scope stay) {
    try {
      if (stay != null) {
        stay.close();
      }
    } catch (VirtualMachineError e) {
      // The task's own outcome counts.
    }
  }

  /** For a task that gets a new thread, which shows it to nobody. */
  public static @Nullable Runnable onOwnThread(@Nullable Runnable task) {
    if (task == null) {
      return null;
    }
    queued(task, null);
    return () -> {
      Region.Scope stay = begin(task, null);
      try {
        task.run();
      } finally {
        end(stay);
      }
    };
  }

  private static void remember(@Nullable Object task, @Nullable Object pool, Kind kind) {
    try {
      if (task != null && !isHousekeeping(task.getClass())) {
        Submission origin = handOver();
        if (origin != null) {
          PENDING.add(task, pool, origin, kind);
        }
      }
    } catch (VirtualMachineError e) {
      // The task is not carried.
    }
  }

  private static @Nullable Submission handOver() {
    if (carries) {
      Recorders rank = Submission.rankInRegion(Recorders.ofAllRanks());
      return rank == null ? null : Submission.here(rank);
    }
    Recorders rank = Submission.rankOfThisThread(Recorders.ofAllRanks());
    return rank == null ? null : Submission.traced(rank);
  }

  /** The JDK's own, such as the wait for a child process, and wrappers that carry themselves. */
  private static boolean isHousekeeping(Class<?> task) {
    ClassLoader loader = task.getClassLoader();
    return (loader == null || loader == PLATFORM) && !task.getName().startsWith("java.util.");
  }

  /** Such a pool's tasks are slices of threads, which record for themselves. */
  private static boolean runsVirtualThreads(@Nullable Object pool) {
    return pool instanceof ForkJoinPool scheduler
        && pool.getClass() == ForkJoinPool.class
        && scheduler.getFactory().getClass().getName().startsWith("java.lang.VirtualThread");
  }
}
