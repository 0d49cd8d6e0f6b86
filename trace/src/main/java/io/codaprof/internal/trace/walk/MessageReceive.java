package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.Envelope;
import io.codaprof.internal.trace.TraceEvent;
import org.jspecify.annotations.Nullable;

/**
 * The receiver's side of a message. A wildcard has the sender and tag that it turned out to get.
 */
public final class MessageReceive extends MessageSide {
  /** Null for a wildcard that never ended. */
  final @Nullable Envelope envelope;

  MessageReceive(
      TracedThread thread,
      TracedCommunicator communicator,
      @Nullable Envelope envelope,
      long request,
      long time) {
    super(thread, communicator, envelope == null ? TraceEvent.ANY : envelope.tag(), request, time);
    this.envelope = envelope;
  }

  /** Like the tag, {@link TraceEvent#ANY} for a wildcard that never ended. */
  public int sender() {
    return envelope == null ? TraceEvent.ANY : envelope.sender();
  }

  /** Null until it is sent. */
  public @Nullable MessageSend send() {
    return pair == null ? null : pair.send;
  }
}
