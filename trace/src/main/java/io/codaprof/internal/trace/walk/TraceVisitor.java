package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.ThreadLink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Takes the events of a walk. Times are nanoseconds of the common clock since the first rank began.
 *
 * <p>Each thread's events come in its order. Enters, leaves and flushes run ahead up to the
 * thread's next other event. Those others come after their causes and, but for wrong clocks or
 * logs, in the order of time over all ranks. A visitor may keep the sends, receives and
 * collectives.
 */
public interface TraceVisitor {
  default void threadBegin(TracedThread thread, long time) throws IOException {}

  /** Comes after the leaves of the regions that were still open. */
  default void threadEnd(TracedThread thread, long time) throws IOException {}

  /**
   * A visit. As in a leave, the thread is still at its former path, which owns the time since
   * {@link TracedThread#time}. A carried task enters a path that is no child of that one.
   */
  default void enter(TracedThread thread, int path, long time) throws IOException {}

  /** An enter that is no visit. */
  default void resume(TracedThread thread, int path, long time) throws IOException {
    enter(thread, path, time);
  }

  default void leave(TracedThread thread, int path, long time) throws IOException {}

  default void send(TracedThread thread, MessageSend send, long time) throws IOException {}

  /** Comes just before a blocking send's call is left, or in the call that completes a request. */
  default void sendEnd(TracedThread thread, MessageSend send, long time) throws IOException {}

  /** The start of a receive, blocking or not. */
  default void post(TracedThread thread, MessageReceive receive, long time) throws IOException {}

  /** Its send has been visited by now, or the logs lack it. */
  default void receiveEnd(TracedThread thread, MessageReceive receive, long time)
      throws IOException {}

  default void probe(TracedThread thread, @Nullable MessageSend found, long time)
      throws IOException {}

  default void collectiveBegin(
      TracedThread thread, CollectiveInstance collective, int place, long time)
      throws IOException {}

  /** The members that this one needs have begun by now, or their logs lack that. */
  default void collectiveEnd(
      TracedThread thread,
      CollectiveInstance collective,
      int place,
      long sent,
      long received,
      long time)
      throws IOException {}

  /** All members that will ever end it have done so. */
  default void collectiveDone(CollectiveInstance collective) throws IOException {}

  /** The id holds within the rank. */
  default void link(TracedThread thread, ThreadLink link, long id, long time) throws IOException {}

  default void pause(int rank, long start, long end, String cause) throws IOException {}

  /** Time that the thread lost, waiting for its log to be written. */
  default void flush(TracedThread thread, long start, long end) throws IOException {}
}
