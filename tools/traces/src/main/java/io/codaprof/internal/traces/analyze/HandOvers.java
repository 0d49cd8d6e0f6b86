package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.trace.ThreadLink;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lets chains pass from one thread of a rank to another that was idle until then. */
final class HandOvers {
  /** A thread that was idle goes on at once, so only recent links can matter. */
  private static final int REMEMBERED = 1 << 14;

  private record Key(int rank, ThreadLink link, long id) {}

  private final Map<Key, ThreadCourse.Moment> recent = new LinkedHashMap<>();

  void link(ThreadCourse course, ThreadLink link, long id) throws IOException {
    switch (link) {
      case TASK_BEGIN -> follow(course, ThreadLink.HAND_OVER, id);
      case TASK_JOIN -> follow(course, ThreadLink.TASK_END, id);
      case THREAD_BEGIN -> follow(course, ThreadLink.THREAD_START, id);
      case THREAD_JOIN -> follow(course, ThreadLink.THREAD_END, id);
      case DEPART -> follow(course, ThreadLink.ARRIVE, id);
      default -> remember(course, new Key(course.thread.rank(), link, id));
    }
  }

  private void remember(ThreadCourse course, Key key) throws IOException {
    recent.remove(key);
    recent.put(key, new ThreadCourse.Moment(course.now, course.cut()));
    if (recent.size() > REMEMBERED) {
      recent.remove(recent.keySet().iterator().next());
    }
  }

  private void follow(ThreadCourse course, ThreadLink cause, long id) throws IOException {
    ThreadCourse.Moment moment = recent.get(new Key(course.thread.rank(), cause, id));
    if (moment != null) {
      course.continueFrom(moment);
    }
  }
}
