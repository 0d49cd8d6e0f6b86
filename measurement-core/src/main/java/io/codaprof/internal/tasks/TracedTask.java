package io.codaprof.internal.tasks;

import io.codaprof.Region;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Tie;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Marks in the trace where a thread begins and ends a task. */
final class TracedTask implements Region.Scope {
  private final Recorder worker;
  private final long number;
  private final @Nullable Object task;
  private final Region.@Nullable Scope path;
  private boolean closed;

  private TracedTask(
      Recorder worker, long number, @Nullable Object task, Region.@Nullable Scope path) {
    this.worker = worker;
    this.number = number;
    this.task = task;
    this.path = path;
  }

  /** The path is that of a carried task, on which the thread is already. It ends with the task. */
  static Region.Scope begin(
      Recorder worker, long number, @Nullable Object task, Region.@Nullable Scope path) {
    TracedTask begun = new TracedTask(worker, number, task, path);
    worker.meter().beginsTask(number);
    return begun;
  }

  @Override
  public void close() {
    if (closed || !worker.owner().isCurrent()) {
      return;
    }
    closed = true;
    try {
      if (task instanceof Future) {
        worker.meter().ties(Tie.RELEASE, System.identityHashCode(task));
      }
      worker.meter().endsTask(number);
    } finally {
      if (path != null) {
        path.close();
      }
    }
  }
}
