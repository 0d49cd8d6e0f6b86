package io.codaprof.internal.trace;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the sends to one rank with its receives. Equal envelopes match in order, as in MPI, so the
 * pairs do not depend on how the reading of the logs is interleaved.
 *
 * @param <M> what the caller keeps for a message; whichever side comes first creates it
 */
public final class MessageMatcher<M> {
  /** Never empty. It holds only sends or only receives. */
  private record Unmatched<M>(boolean sends, ArrayDeque<M> messages) {}

  private final Map<Envelope, Unmatched<M>> unmatched = new HashMap<>();
  private final Function<Envelope, M> newMessage;

  public MessageMatcher(Function<Envelope, M> newMessage) {
    this.newMessage = newMessage;
  }

  public M send(Envelope envelope) {
    return match(envelope, true);
  }

  /** Takes an envelope without wildcards, as from {@link TraceReader#envelopeOf}. */
  public M receive(Envelope envelope) {
    return match(envelope, false);
  }

  /** The message that the next such receive will get, or null if it has not been sent. */
  public @Nullable M probe(Envelope envelope) {
    Unmatched<M> queue = unmatched.get(envelope);
    return queue == null || !queue.sends ? null : queue.messages.getFirst();
  }

  private M match(Envelope envelope, boolean sending) {
    Unmatched<M> queue = unmatched.get(envelope);
    if (queue == null) {
      queue = new Unmatched<>(sending, new ArrayDeque<>(1));
      unmatched.put(envelope, queue);
    }
    if (queue.sends == sending) {
      queue.messages.addLast(newMessage.apply(envelope));
      return queue.messages.getLast();
    }
    if (queue.messages.size() == 1) {
      unmatched.remove(envelope);
    }
    return queue.messages.removeFirst();
  }
}
