package io.codaprof.internal.trace.walk;

import io.codaprof.internal.trace.Envelope;
import io.codaprof.internal.trace.LogIndex;
import io.codaprof.internal.trace.MessageMatcher;
import io.codaprof.internal.trace.Wildcards;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The messages to one rank that are under way, and its open requests. */
final class RankMessages {
  final Map<Long, MessageSend> sendRequests = new HashMap<>();
  final Map<Long, MessageReceive> receiveRequests = new HashMap<>();
  final Wildcards wildcards = new Wildcards();

  /** Whether several threads communicate, so that the order of their posts is not certain. */
  final boolean threaded;

  private final WalkOrder schedule;
  private final MessageMatcher<MessageSide.Pair> matcher =
      new MessageMatcher<>(envelope -> new MessageSide.Pair());

  /** Kept only if it is threaded. */
  private final Set<MessageReceive> unfinished = new LinkedHashSet<>();

  RankMessages(WalkOrder schedule, UnifiedLog log) {
    this.schedule = schedule;
    threaded = log.index().threads().stream().filter(LogIndex.Lane::communicates).count() > 1;
  }

  void arrive(Envelope envelope, MessageSend send) {
    MessageSide.Pair pair = matcher.send(envelope);
    while (pair.givenUp) {
      pair = matcher.send(envelope);
    }
    pair.send = send;
    send.pair = pair;
  }

  void post(MessageReceive receive) {
    Envelope envelope = receive.envelope;
    if (envelope != null && (!schedule.over[envelope.sender()] || probe(envelope) != null)) {
      MessageSide.Pair pair = matcher.receive(envelope);
      pair.receive = receive;
      receive.pair = pair;
    }
    if (threaded && envelope != null) {
      unfinished.add(receive);
    }
  }

  @Nullable MessageSend probe(Envelope envelope) {
    MessageSide.Pair next = matcher.probe(envelope);
    return next == null ? null : next.send;
  }

  /** Whether the send of a receive that is due to end has come, or never will. */
  boolean canEnd(MessageReceive receive) {
    if (receive.send() == null && threaded) {
      overtake(receive);
    }
    return receive.send() != null || receive.pair == null || schedule.over[receive.sender()];
  }

  void end(MessageReceive receive) {
    if (threaded) {
      unfinished.remove(receive);
    }
    schedule.unmatched += receive.send() == null ? 1 : -1;
    if (receive.send() == null && receive.pair != null) {
      receive.pair.givenUp = true;
    }
  }

  /**
   * A thread that entered its receive first may have posted it second, and then loses its message.
   */
  private void overtake(MessageReceive receive) {
    for (MessageReceive other : unfinished) {
      MessageSide.Pair taken = other.pair;
      if (taken != null
          && taken.send != null
          && other.thread() != receive.thread()
          && Objects.equals(other.envelope, receive.envelope)) {
        other.pair = receive.pair;
        if (other.pair != null) {
          other.pair.receive = other;
        }
        receive.pair = taken;
        taken.receive = receive;
        return;
      }
    }
  }
}
