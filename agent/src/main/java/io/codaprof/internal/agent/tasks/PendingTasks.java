package io.codaprof.internal.agent.tasks;

import io.codaprof.internal.WeakIdentityMap;
import io.codaprof.internal.tasks.Submission;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The origins of tasks that have yet to run. Thread-safe. Asking about an unknown task takes no
 * lock, which the carriers of virtual threads rely on.
 */
final class PendingTasks {
  enum Kind {
    /** One of possibly many submissions of the same object, which run in their order. */
    QUEUED,
    /** The only submission of its task. It replaces an earlier one, which can no longer run. */
    SINGLE,
    /** It holds for every run of its task. */
    SCHEDULED,
    /** A stage of a future. It holds on any pool, and whoever submits the stage later. */
    DECLARED
  }

  /** The pool goes by its hash, since a reference would keep its queue's tasks alive. */
  private record Origin(Submission submission, Kind kind, int pool, int submitter) {
    boolean holdsOn(int otherPool) {
      return pool == otherPool || kind == Kind.DECLARED;
    }
  }

  /** No deque is empty, and each is touched only inside an update of its key. */
  private final WeakIdentityMap<Deque<Origin>> origins = new WeakIdentityMap<>();

  void add(Object task, @Nullable Object pool, Submission submission, Kind kind) {
    Origin origin = new Origin(submission, kind, System.identityHashCode(pool), thisThread());
    origins.update(
        task,
        known -> {
          if (known != null && known.getFirst().kind == Kind.DECLARED) {
            return known;
          }
          Deque<Origin> all = known != null && kind == Kind.QUEUED ? known : new ArrayDeque<>(1);
          all.add(origin);
          return all;
        });
  }

  /** The origin of a task that leaves the pool's queue, to run or for good. */
  @Nullable Submission takeOldest(Object task, @Nullable Object pool) {
    return take(task, pool, false);
  }

  /** Forgets the calling thread's latest submission of the task. */
  void takeBack(Object task, Object pool) {
    take(task, pool, true);
  }

  private @Nullable Submission take(Object task, @Nullable Object pool, boolean ownLatest) {
    if (origins.get(task) == null) {
      return null;
    }
    int poolHash = System.identityHashCode(pool);
    @Nullable Submission[] taken = {null};
    origins.updateIfPresent(
        task,
        all -> {
          Iterator<Origin> each = ownLatest ? all.descendingIterator() : all.iterator();
          while (taken[0] == null && each.hasNext()) {
            Origin origin = each.next();
            if (origin.holdsOn(poolHash) && (!ownLatest || origin.submitter == thisThread())) {
              taken[0] = origin.submission;
              if (origin.kind != Kind.SCHEDULED) {
                each.remove();
              }
            }
          }
          return all.isEmpty() ? null : all;
        });
    return taken[0];
  }

  private static int thisThread() {
    return System.identityHashCode(Thread.currentThread());
  }
}
