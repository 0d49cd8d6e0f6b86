package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.trace.ThreadLink;
import io.codaprof.internal.traces.analyze.ThreadCourse.Moment;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets chains pass from one thread of a rank to another that was idle until then.
 *
 * <p>A wait such as {@code invokeAll} names no task, and a worker logs a task's end only after it
 * has woken the waiter. So a wait for tasks also follows the last of its thread's tasks to finish.
 */
final class HandOvers {
  /** A thread that was idle goes on at once, so only recent links can matter. */
  private static final int REMEMBERED = 1 << 14;

  private record Key(int rank, ThreadLink link, long id) {}

  private record Origin(@Nullable ThreadCourse submitter, Moment moment) {}

  private record RunningTask(long id, ThreadCourse submitter, int depth) {}

  private final Map<Key, Origin> recent = new LinkedHashMap<>();

  /** By rank and worker: its outermost task. */
  private final Map<Integer, Map<ThreadCourse, RunningTask>> running = new HashMap<>();

  /** Called before the thread's time up to a link or a message is charged. */
  void beforeEvent(ThreadCourse course) throws IOException {
    if (course.takeEndedWaitForTasks()) {
      for (Map.Entry<ThreadCourse, RunningTask> each : runningBeside(course).entrySet()) {
        if (each.getValue().submitter.equals(course)) {
          offerIfFinished(each.getKey(), each.getValue());
        }
      }
    }
  }

  void beforeLink(ThreadCourse course, ThreadLink link) throws IOException {
    beforeEvent(course);
    if (link == ThreadLink.ARRIVE || link == ThreadLink.TASK_END) {
      RunningTask task = runningBeside(course).get(course);
      if (task != null) {
        offerIfFinished(course, task);
      }
    }
  }

  void link(ThreadCourse course, ThreadLink link, long id) throws IOException {
    switch (link) {
      case TASK_BEGIN -> begin(course, id);
      case TASK_END -> end(course, id);
      case TASK_JOIN -> follow(course, ThreadLink.TASK_END, id);
      case THREAD_BEGIN -> follow(course, ThreadLink.THREAD_START, id);
      case THREAD_JOIN -> follow(course, ThreadLink.THREAD_END, id);
      case DEPART -> follow(course, ThreadLink.ARRIVE, id);
      default -> remember(course, link, id);
    }
  }

  private void begin(ThreadCourse worker, long id) throws IOException {
    Origin origin = recent.remove(new Key(worker.thread.rank(), ThreadLink.HAND_OVER, id));
    if (origin != null && origin.submitter != null) {
      worker.continueFrom(origin.moment);
      runningBeside(worker)
          .putIfAbsent(worker, new RunningTask(id, origin.submitter, worker.thread.depth()));
    }
  }

  private void end(ThreadCourse worker, long id) throws IOException {
    remember(worker, ThreadLink.TASK_END, id);
    RunningTask task = runningBeside(worker).get(worker);
    if (task != null && task.id == id) {
      offerIfFinished(worker, task);
      runningBeside(worker).remove(worker);
    }
  }

  private void offerIfFinished(ThreadCourse worker, RunningTask task) throws IOException {
    if (task.submitter.waitedForTasks
        && worker.thread.depth() <= task.depth
        && !worker.equals(task.submitter)) {
      task.submitter.continueFrom(new Moment(worker.now, worker.cut()));
    }
  }

  private Map<ThreadCourse, RunningTask> runningBeside(ThreadCourse course) {
    return running.computeIfAbsent(course.thread.rank(), rank -> new LinkedHashMap<>());
  }

  private void remember(ThreadCourse course, ThreadLink link, long id) throws IOException {
    Key key = new Key(course.thread.rank(), link, id);
    recent.remove(key);
    recent.put(
        key,
        new Origin(
            link == ThreadLink.HAND_OVER ? course : null, new Moment(course.now, course.cut())));
    if (recent.size() > REMEMBERED) {
      recent.remove(recent.keySet().iterator().next());
    }
  }

  private void follow(ThreadCourse course, ThreadLink cause, long id) throws IOException {
    Origin origin = recent.get(new Key(course.thread.rank(), cause, id));
    if (origin != null) {
      course.continueFrom(origin.moment);
    }
  }
}
