package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.network.Network;
import io.codaprof.internal.predict.replay.Timeline.Moment;
import io.codaprof.internal.trace.Envelope;
import io.codaprof.internal.trace.TraceEvent;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A send and its receive. Whichever the replay meets first creates it. */
final class Message implements Network.Delivery {

  final Envelope envelope;
  final int receiver;
  @Nullable Player sender;
  long bytes;
  @Nullable Moment sent;
  @Nullable Moment posted;
  private boolean rendezvous;
  private boolean buffered;

  /** The send or the posting, whichever let the payload go. */
  private @Nullable Moment cause;

  private double leftAt = Double.NaN;
  private double arrivedAt = Double.NaN;

  // Who waits for each side, which may be another thread than the one that began it.
  private @Nullable Messaging sendWaiter;
  private @Nullable Messaging receiveWaiter;

  Message(Envelope envelope, int receiver) {
    this.envelope = envelope;
    this.receiver = receiver;
  }

  void send(Player by, long size, TraceEvent.Mode mode, long eagerLimit, Network network) {
    Moment now = by.timeline.now();
    sender = by;
    bytes = size;
    sent = now;
    buffered = mode == TraceEvent.Mode.BUFFERED;
    rendezvous = mode == TraceEvent.Mode.SYNCHRONOUS || size > eagerLimit;
    if (!rendezvous) {
      cause = now;
      network.transfer(envelope.sender(), receiver, bytes, now.time(), this);
    } else if (posted != null) {
      beginRendezvous(now, posted, network);
    }
  }

  void post(Moment now, Network network) {
    posted = now;
    if (sent != null && rendezvous) {
      beginRendezvous(sent, posted, network);
    }
  }

  /** The sender asks, the receiver answers once it has posted, and then the payload goes. */
  private void beginRendezvous(Moment asked, Moment ready, Network network) {
    double heard = asked.time() + network.latency(envelope.sender(), receiver);
    cause = ready.time() > heard ? ready : asked;
    double start = Math.max(heard, ready.time()) + network.latency(receiver, envelope.sender());
    network.transfer(envelope.sender(), receiver, bytes, start, this);
  }

  @Override
  public void left(double time) {
    leftAt = time;
    if (sendWaiter != null) {
      sendWaiter.wakeFor(this);
    }
  }

  @Override
  public void arrived(double time) {
    arrivedAt = time;
    if (receiveWaiter != null) {
      receiveWaiter.wakeFor(this);
    }
  }

  /** Moves the sender's clock to the end of the send, if that is known by now. */
  boolean finishSending(Messaging waiter, Timeline timeline) throws IOException {
    sendWaiter = waiter;
    if (buffered || Double.isNaN(leftAt)) {
      return buffered;
    }
    double partnerBegan = rendezvous && posted != null ? posted.time() : 0;
    timeline.stayUntil(leftAt, Objects.requireNonNull(cause), partnerBegan);
    return true;
  }

  /** Moves the receiver's clock to the arrival, if that is known by now. */
  boolean finishReceiving(Messaging waiter, Timeline timeline) throws IOException {
    receiveWaiter = waiter;
    if (sent == null || cause == null || Double.isNaN(arrivedAt)) {
      return false;
    }
    timeline.stayUntil(arrivedAt, cause, sent.time());
    return true;
  }
}
