package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.replay.Message.Envelope;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The unmatched sends to one rank and its unmatched receives. Equal envelopes match in order. */
final class Mailbox {
  /** No queue is empty, and each holds only sends or only receives. */
  private final Map<Envelope, ArrayDeque<Message>> queues = new HashMap<>();

  /** The message that the other side has begun, or else a new one that waits for it. */
  Message match(Envelope envelope, Player sender, Player receiver, boolean sending) {
    ArrayDeque<Message> queue = queues.computeIfAbsent(envelope, key -> new ArrayDeque<>(1));
    Message first = queue.peekFirst();
    if (first == null || (first.sent != null) == sending) {
      Message message = new Message(envelope, sender, receiver);
      queue.addLast(message);
      return message;
    }
    queue.removeFirst();
    if (queue.isEmpty()) {
      queues.remove(envelope);
    }
    return first;
  }

  /** When the next message with this envelope was sent, or null if it has not been. */
  Timeline.@Nullable Moment sendingOfNext(Envelope envelope) {
    ArrayDeque<Message> queue = queues.get(envelope);
    return queue == null ? null : queue.getFirst().sent;
  }
}
