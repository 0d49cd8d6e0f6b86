package io.codaprof.examples.stealing;

import io.codaprof.Coda;
import io.codaprof.Region;
import io.codaprof.events.Counter;
import io.codaprof.events.Event;
import io.codaprof.events.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs a tree of tasks on workers that each have a bounded queue. A worker takes its own newest
 * task, or steals another's oldest. A task that finds its queue full runs at once.
 */
final class Scheduler {
  private static final Library LIBRARY = Library.named("Sched");
  private static final Counter STEALS =
      LIBRARY.event("steals").description("Tasks taken from another worker").counter();
  private static final Counter FAILED_STEALS =
      LIBRARY.event("failed_steals").description("Looks into another's empty queue").counter();
  private static final Region RUN = Coda.region("run_task");
  private static final Region STEAL = Coda.region("steal");
  private static final Region IDLE = Coda.region("idle", Region.Role.WAIT);
  private static final long PAUSE_NANOS = 50_000;

  /** Work that may hand more to its worker. */
  interface Task {
    void run(Worker worker);
  }

  // The program's own counts, to compare a profile with.
  final LongAdder steals = new LongAdder();
  final LongAdder failedSteals = new LongAdder();

  private final List<Worker> workers = new ArrayList<>();
  private final AtomicLong unfinished = new AtomicLong();

  /** Exports the lengths of its queues, in place of those of an earlier scheduler. */
  Scheduler(int threads, int capacity) {
    Event[] lengths = new Event[threads];
    for (int i = 0; i < threads; i++) {
      Worker worker = new Worker(i, capacity);
      workers.add(worker);
      lengths[i] =
          LIBRARY
              .event("queue_length_" + i)
              .description("Tasks in the queue of worker " + i)
              .instant()
              .longCallback(worker.queue::size);
    }
    LIBRARY.event("longest_queue").description("Tasks in the longest queue").max(lengths);
  }

  /** Returns when the task and all that follow from it are done. Workers stay inside the scope. */
  void run(Task first, Region scope) throws InterruptedException {
    workers.get(0).fork(first);
    List<Thread> threads = new ArrayList<>();
    for (Worker worker : workers) {
      Thread thread = new Thread(() -> worker.work(scope), "worker-" + worker.number);
      threads.add(thread);
      thread.start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  final class Worker {
    private final int number;
    private final BlockingDeque<Task> queue;

    private Worker(int number, int capacity) {
      this.number = number;
      queue = new LinkedBlockingDeque<>(capacity);
    }

    void fork(Task task) {
      unfinished.incrementAndGet();
      if (!queue.offerFirst(task)) {
        finish(task);
      }
    }

    private void work(Region scope) {
      try (var whole = scope.enter()) {
        while (unfinished.get() > 0) {
          Task own = queue.pollFirst();
          Task task = own != null ? own : steal();
          try (var step = (task != null ? RUN : IDLE).enter()) {
            if (task != null) {
              finish(task);
            } else {
              LockSupport.parkNanos(PAUSE_NANOS);
            }
          }
        }
      }
    }

    private void finish(Task task) {
      try {
        task.run(this);
      } finally {
        unfinished.decrementAndGet();
      }
    }

    private @Nullable Task steal() {
      try (var scope = STEAL.enter()) {
        for (int i = 1; i < workers.size(); i++) {
          Task task = workers.get((number + i) % workers.size()).queue.pollLast();
          if (task != null) {
            STEALS.increment();
            steals.increment();
            return task;
          }
          FAILED_STEALS.increment();
          failedSteals.increment();
        }
        return null;
      }
    }
  }
}
