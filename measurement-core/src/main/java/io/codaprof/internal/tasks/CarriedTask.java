package io.codaprof.internal.tasks;

import io.codaprof.Region;
import io.codaprof.internal.record.Recorders;
import java.util.Objects;
import java.util.concurrent.Callable;

/** A task that is charged to the call path on which it was wrapped, whichever thread runs it. */
public abstract class CarriedTask<T> {
  private static volatile boolean agentCarries;

  final T task;
  private final Submission submission;

  private CarriedTask(T task, Recorders recorders) {
    this.task = Objects.requireNonNull(task, "there is no task to carry");
    this.submission = Submission.here(recorders);
  }

  /** From now on a task may arrive already carried. */
  public static void expectAgent() {
    agentCarries = true;
  }

  /** A task that is carried already keeps its first origin. */
  public static Runnable ofRunnable(Runnable task, Recorders recorders) {
    return task instanceof CarriedTask ? task : new CarriedRunnable(task, recorders);
  }

  /** A task that is carried already keeps its first origin. */
  public static <V> Callable<V> ofCallable(Callable<V> task, Recorders recorders) {
    return task instanceof CarriedTask ? task : new CarriedCallable<>(task, recorders);
  }

  /** Does nothing if the agent has carried this task already. */
  final Region.Scope resume() {
    return agentCarries && submission.isResumed() ? () -> {} : submission.resume();
  }

  /** The application's own task. */
  static Runnable unwrap(Runnable task) {
    return task instanceof CarriedRunnable carried ? carried.task : task;
  }

  @Override
  public String toString() {
    return task.toString();
  }

  private static final class CarriedRunnable extends CarriedTask<Runnable> implements Runnable {
    CarriedRunnable(Runnable task, Recorders recorders) {
      super(task, recorders);
    }

    @Override
    public void run() {
      Region.Scope scope = resume();
      try {
        task.run();
      } finally {
        scope.close();
      }
    }
  }

  private static final class CarriedCallable<V> extends CarriedTask<Callable<V>>
      implements Callable<V> {
    CarriedCallable(Callable<V> task, Recorders recorders) {
      super(task, recorders);
    }

    @Override
    public V call() throws Exception {
      Region.Scope scope = resume();
      try {
        return task.call();
      } finally {
        scope.close();
      }
    }
  }
}
