package io.codaprof.internal.trace.walk;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a send and a receive share: the call that starts it, and the one that ends it. */
public abstract sealed class MessageSide permits MessageSend, MessageReceive {
  /** The two sides of a message. Whichever comes first creates it. */
  static final class Pair {
    @Nullable MessageSend send;
    @Nullable MessageReceive receive;

    /** Whether the receive has ended without its send, which therefore is not in the logs. */
    boolean givenUp;
  }

  @Nullable Pair pair;
  long bytes;
  private final TracedThread thread;
  private final TracedCommunicator communicator;
  private final int path;
  private final int tag;
  private final long request;
  private final long entered;
  private final long time;
  private @Nullable TracedThread endThread;
  private int endPath;
  private long endEntered;
  private long endTime;

  MessageSide(
      TracedThread thread, TracedCommunicator communicator, int tag, long request, long time) {
    this.thread = thread;
    this.communicator = communicator;
    this.tag = tag;
    this.request = request;
    this.time = time;
    path = thread.path();
    entered = thread.entered();
  }

  public TracedThread thread() {
    return thread;
  }

  public TracedCommunicator communicator() {
    return communicator;
  }

  public int path() {
    return path;
  }

  public int tag() {
    return tag;
  }

  /** {@link TraceEvent#BLOCKING}, or an id that is unique in the rank. */
  public long request() {
    return request;
  }

  /** A receive knows them from its end on. */
  public long bytes() {
    return bytes;
  }

  /** When the call that starts it was entered. */
  public long entered() {
    return entered;
  }

  /** When it started. */
  public long time() {
    return time;
  }

  /** Whether the methods below have their values. */
  public boolean hasEnded() {
    return endThread != null;
  }

  public TracedThread endThread() {
    return Objects.requireNonNull(endThread);
  }

  public int endPath() {
    return endPath;
  }

  /** When the call that ended it was entered. */
  public long endEntered() {
    return endEntered;
  }

  public long endTime() {
    return endTime;
  }

  void end(TracedThread by, long at) {
    endThread = by;
    endPath = by.path();
    endEntered = by.entered();
    endTime = at;
  }
}
