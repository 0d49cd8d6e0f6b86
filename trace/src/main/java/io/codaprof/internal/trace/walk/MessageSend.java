package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.StoredEvent;
import io.codaprof.internal.trace.TraceEvent;
import org.jspecify.annotations.Nullable;

/** The sender's side of a message. */
public final class MessageSend extends MessageSide {
  private final long id;
  private final int receiver;
  private final TraceEvent.Mode mode;

  MessageSend(
      long id, TracedThread thread, TracedCommunicator communicator, StoredEvent event, long time) {
    super(thread, communicator, event.tag, event.request, time);
    this.id = id;
    receiver = event.peer;
    mode = event.mode;
    bytes = event.bytes;
  }

  /** Counts the messages of the trace from 0. */
  public long id() {
    return id;
  }

  public int receiver() {
    return receiver;
  }

  public TraceEvent.Mode mode() {
    return mode;
  }

  /** Null until it is posted. */
  public @Nullable MessageReceive receive() {
    return pair == null ? null : pair.receive;
  }
}
