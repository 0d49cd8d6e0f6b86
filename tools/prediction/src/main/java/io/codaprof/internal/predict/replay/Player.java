package io.codaprof.internal.predict.replay;

import io.codaprof.internal.trace.Envelope;
import io.codaprof.internal.trace.MessageMatcher;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceException;
import io.codaprof.internal.trace.TraceReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plays the log of one rank, for as long as the times that it needs are known. */
final class Player {
  private record Request(Message message, boolean sending) {}

  final int rank;
  final TraceReader log;
  final Timeline timeline;
  private final Replay replay;
  private final MessageMatcher<Message> incoming;
  private final Map<Long, Request> requests = new HashMap<>();

  // What must end before the next event, in this order.
  @Nullable Message sending;
  @Nullable Message receiving;
  @Nullable Envelope probing;
  private TraceEvent.@Nullable Collective collective;

  private @Nullable Rounds rounds;
  private int round;
  private boolean blocked;
  long events;
  TraceEvent.@Nullable End end;

  /** How many of this rank's messages have yet to be received. At the limit it pauses. */
  int backlog;

  int backlogLimit = PlayerQueue.BATCH;

  Player(Replay replay, TraceReader log, Timeline timeline) {
    this.replay = replay;
    this.rank = log.header().rank();
    this.log = log;
    this.timeline = timeline;
    incoming =
        new MessageMatcher<>(
            envelope -> new Message(envelope, replay.players.get(envelope.sender()), this));
  }

  /** Plays until it ends, is blocked or has run too far ahead. */
  void play() throws IOException {
    while (end == null) {
      if (!finishOperations()) {
        blocked = true;
        return;
      } else if (backlog >= backlogLimit) {
        replay.scheduler.pause(this);
        return;
      } else if (collective != null) {
        playRound(collective);
      } else {
        play(log.next());
      }
    }
  }

  /** Reads the rest of the log, only for the error that its end may be. */
  void skipToEnd() throws IOException {
    while (end == null) {
      TraceEvent event = log.next();
      if (event == null
          || event instanceof TraceEvent.Call
          || event instanceof TraceEvent.End
          || event instanceof TraceEvent.Refusal) {
        play(event);
      }
    }
  }

  void wakeFor(Message message) {
    boolean awaited =
        message == sending || message == receiving || message.envelope.equals(probing);
    if (blocked && awaited) {
      blocked = false;
      replay.scheduler.wake(this);
    }
  }

  private boolean finishOperations() throws IOException {
    if (sending != null && !sending.finishSending()) {
      return false;
    }
    sending = null;
    Message message = receiving;
    if (message != null) {
      if (!message.finishReceiving()) {
        return false;
      }
      receiving = null;
      timeline.spend(timeline.call, replay.machine.overhead());
      timeline.totals.of(timeline.call).bytesReceived +=
          message.envelope.collective() ? 0 : message.bytes;
      replay.scheduler.received(message.sender);
    }
    if (probing != null) {
      Message next = incoming.probe(probing);
      Timeline.Moment sent = next == null ? null : next.sent;
      if (sent == null) {
        return false;
      }
      double heard = sent.time() + replay.network.latency(probing.sender(), rank);
      timeline.stayUntil(heard, sent, sent.time());
      probing = null;
    }
    return true;
  }

  private void play(@Nullable TraceEvent event) throws IOException {
    events++;
    replay.countEvent();
    if (event instanceof TraceEvent.Work work) {
      timeline.work(work);
    } else if (event instanceof TraceEvent.Call call) {
      timeline.enter(call.path());
    } else if (event instanceof TraceEvent.Send send) {
      Envelope envelope = Envelope.of(rank, send);
      timeline.totals.of(timeline.call).bytesSent += send.bytes();
      begin(send.request(), send(envelope, send.peer(), send.bytes(), send.mode()), true);
    } else if (event instanceof TraceEvent.Receive receive) {
      Envelope envelope = log.envelopeOf(receive);
      if (envelope != null) {
        begin(receive.request(), post(envelope), false);
      }
    } else if (event instanceof TraceEvent.Completion completion) {
      Request request = requests.remove(completion.request());
      if (request == null) {
        throw new TraceException(Stall.of(this) + " ends a request that never began. Trace again.");
      }
      begin(TraceEvent.BLOCKING, request.message, request.sending);
    } else if (event instanceof TraceEvent.Probe probe) {
      probing = Envelope.of(probe);
    } else if (event instanceof TraceEvent.Collective begun) {
      timeline.totals.of(timeline.call).bytesSent += begun.sent();
      timeline.totals.of(timeline.call).bytesReceived += begun.received();
      collective = begun;
      rounds = Rounds.of(begun);
      round = 0;
    } else if (event instanceof TraceEvent.End last) {
      end = last;
    } else if (event instanceof TraceEvent.Refusal refusal) {
      throw new TraceException("rank " + rank + " cannot be replayed: " + refusal.reason());
    } else {
      throw Stall.cutShort(this);
    }
  }

  private void begin(long request, Message message, boolean isSend) {
    if (request != TraceEvent.BLOCKING) {
      requests.put(request, new Request(message, isSend));
    } else if (isSend) {
      sending = message;
    } else {
      receiving = message;
    }
  }

  private void playRound(TraceEvent.Collective current) throws IOException {
    Rounds all = Objects.requireNonNull(rounds);
    if (round == all.count()) {
      collective = null;
      return;
    }
    Rounds.Round next = all.round().apply(round++);

    if (next.from() != Rounds.NOBODY) {
      receiving = post(Envelope.of(current.group().worldRank(next.from()), current));
    }
    if (next.to() != Rounds.NOBODY) {
      int peer = current.group().worldRank(next.to());
      sending = send(Envelope.of(rank, current), peer, next.bytes(), TraceEvent.Mode.STANDARD);
    }
  }

  private Message send(Envelope envelope, int peer, long bytes, TraceEvent.Mode mode)
      throws IOException {
    timeline.spend(timeline.call, replay.machine.overhead());
    Player receiver = replay.players.get(peer);
    Message message = receiver.incoming.send(envelope);
    backlog++;
    message.send(bytes, mode, replay.machine.eagerLimit(), replay.network);
    if (receiver.probing != null) {
      receiver.wakeFor(message);
    }
    return message;
  }

  private Message post(Envelope envelope) {
    Message message = incoming.receive(envelope);
    message.post(replay.network);
    return message;
  }
}
