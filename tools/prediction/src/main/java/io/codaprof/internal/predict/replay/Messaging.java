package io.codaprof.internal.predict.replay;

import io.codaprof.internal.trace.Envelope;
import io.codaprof.internal.trace.TraceEvent;
import io.codaprof.internal.trace.TraceException;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plays the MPI operations of one player. */
final class Messaging {
  private final Player player;
  private final RankReplay rank;
  private final Replay replay;
  private final Timeline timeline;

  // What must end before the next event, in this order.
  @Nullable Message sending;
  @Nullable Message receiving;
  @Nullable Envelope probing;
  private TraceEvent.@Nullable Collective collective;

  private @Nullable Rounds rounds;
  private int round;
  private boolean blocked;

  Messaging(Player player) {
    this.player = player;
    rank = player.rank;
    replay = rank.replay;
    timeline = player.timeline;
  }

  void wakeFor(Message message) {
    boolean awaited =
        message == sending || message == receiving || message.envelope.equals(probing);
    if (blocked && awaited) {
      blocked = false;
      if (player != rank.main) {
        rank.calling.remove(player);
      }
      replay.scheduler.wake(player);
    }
  }

  /** Returns false if one cannot end yet. The player is then woken when it may. */
  boolean finishOperations() throws IOException {
    blocked = !(finishSending() && finishReceiving() && finishProbing());
    if (blocked && player != rank.main) {
      rank.calling.add(player);
    }
    return !blocked;
  }

  private boolean finishSending() throws IOException {
    if (sending != null && sending.finishSending(this, timeline)) {
      sending = null;
    }
    return sending == null;
  }

  private boolean finishReceiving() throws IOException {
    Message message = receiving;
    if (message != null && message.finishReceiving(this, timeline)) {
      receiving = null;
      timeline.spend(timeline.call, replay.machine.overhead());
      timeline.totals.of(timeline.call).bytesReceived +=
          message.envelope.collective() ? 0 : message.bytes;
      replay.scheduler.received(Objects.requireNonNull(message.sender));
    }
    return receiving == null;
  }

  private boolean finishProbing() throws IOException {
    if (probing != null) {
      Message next = rank.incoming.probe(probing);
      Timeline.Moment sent = next == null ? null : next.sent;
      if (sent == null) {
        return false;
      }
      double heard = sent.time() + replay.network.latency(probing.sender(), rank.number);
      timeline.stayUntil(heard, sent, sent.time());
      probing = null;
      rank.probing.remove(player);
    }
    return true;
  }

  void begin(TraceEvent event) throws IOException {
    if (event instanceof TraceEvent.Send send) {
      Envelope envelope = Envelope.of(rank.number, send);
      timeline.totals.of(timeline.call).bytesSent += send.bytes();
      begin(send.request(), send(envelope, send.peer(), send.bytes(), send.mode()), true);
    } else if (event instanceof TraceEvent.Receive receive) {
      Envelope envelope = rank.log.envelopeOf(receive);
      if (envelope != null) {
        begin(receive.request(), post(envelope), false);
      }
    } else if (event instanceof TraceEvent.Completion completion) {
      RankReplay.Request request = rank.requests.remove(completion.request());
      if (request == null) {
        throw new TraceException(
            Stall.of(player) + " ends a request that never began. Trace again.");
      }
      begin(TraceEvent.BLOCKING, request.message(), request.sending());
    } else if (event instanceof TraceEvent.Probe probe) {
      probing = Envelope.of(probe);
      rank.probing.add(player);
    } else if (event instanceof TraceEvent.Collective begun) {
      timeline.totals.of(timeline.call).bytesSent += begun.sent();
      timeline.totals.of(timeline.call).bytesReceived += begun.received();
      collective = begun;
      rounds = Rounds.of(begun);
      round = 0;
    }
  }

  private void begin(long request, Message message, boolean isSend) {
    if (request != TraceEvent.BLOCKING) {
      rank.requests.put(request, new RankReplay.Request(message, isSend));
    } else if (isSend) {
      sending = message;
    } else {
      receiving = message;
    }
  }

  /** Begins the next round of the present collective, and returns false if there is none. */
  boolean playRound() throws IOException {
    TraceEvent.Collective current = collective;
    if (current == null || rounds == null || round == rounds.count()) {
      collective = null;
      return false;
    }
    Rounds.Round next = rounds.round().apply(round++);
    if (next.from() != Rounds.NOBODY) {
      receiving = post(Envelope.of(current.group().worldRank(next.from()), current));
    }
    if (next.to() != Rounds.NOBODY) {
      int peer = current.group().worldRank(next.to());
      Envelope envelope = Envelope.of(rank.number, current);
      sending = send(envelope, peer, next.bytes(), TraceEvent.Mode.STANDARD);
    }
    return true;
  }

  private Message send(Envelope envelope, int peer, long bytes, TraceEvent.Mode mode)
      throws IOException {
    timeline.spend(timeline.call, replay.machine.overhead());
    RankReplay receiver = replay.ranks.get(peer);
    Message message = receiver.incoming.send(envelope);
    player.backlog++;
    message.send(player, bytes, mode, replay.machine.eagerLimit(), replay.network);
    for (int i = 0; i < receiver.probing.size(); i++) {
      receiver.probing.get(i).messaging.wakeFor(message);
    }
    return message;
  }

  private Message post(Envelope envelope) {
    Message message = rank.incoming.receive(envelope);
    message.post(timeline.now(), replay.network);
    return message;
  }
}
