package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.DontInline;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.snapshot.MpiOperation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One send or receive of the application. A request carries it until it completes. */
final class Transfer {
  final @Nullable BufferMeter meter;

  /** Its place among the {@link OpenRequests}, or -1. */
  int slot = -1;

  private final MpiCall form;
  private final boolean outgoing;
  private final Communicator communicator;
  private final int elementBytes;
  private final long outgoingBytes;
  private final int peer;
  private final int tag;
  private long request = MpiListener.NO_REQUEST;

  Transfer(
      MpiCall form, Communicator communicator, int count, Views.Datatype type, int peer, int tag) {
    int base = type.codaBaseType();
    this.form = form;
    this.outgoing = form.kind == MpiCall.Kind.SEND;
    this.communicator = communicator;
    this.elementBytes = Datatypes.width(base);
    this.outgoingBytes = outgoing ? Math.max(0L, count) * type.codaElements() * elementBytes : 0;
    this.peer = peer;
    this.tag = tag;
    this.meter = Datatypes.isOpaque(base) ? new BufferMeter(type) : null;
  }

  /** For any thread. Null if the peer is none, or unknown. */
  @Nullable MpiOperation operation() {
    WorldView view = communicator.inWorld();
    return view == null ? null : view.message(outgoing, peer, tag);
  }

  /** Reports a non-blocking operation that has started. */
  void started(Recorder recorder, MpiCall call, MpiListener[] listeners, long newRequest) {
    request = newRequest;
    if (outgoing) {
      reportSent(recorder, call, listeners);
    } else {
      for (MpiListener listener : listeners) {
        listener.receivePosted(call, communicator, peer, tag, request);
      }
    }
  }

  /** Reports the end of an operation, blocking or not. Only a receive needs its status. */
  @DontInline
  void completed(
      Recorder recorder, MpiCall call, MpiListener[] listeners, @Nullable Object status) {
    if (!outgoing) {
      reportReceived(recorder, call, listeners, (Views.Status) Objects.requireNonNull(status));
    } else if (request == MpiListener.NO_REQUEST) {
      reportSent(recorder, call, listeners);
    } else {
      for (MpiListener listener : listeners) {
        listener.sendCompleted(call, request);
      }
    }
  }

  /** Tells the instants that it has ended. Only a receive from any source needs its status. */
  void tell(InstantProbe instants, MpiCall call, boolean within, @Nullable Object status) {
    boolean any = peer == MpiListener.ANY_SOURCE;
    int partner = any && status instanceof Views.Status matched ? matched.codaSource() : peer;
    instants.messageEnds(call, within, communicator, outgoing, partner);
  }

  private void reportSent(Recorder recorder, MpiCall call, MpiListener[] listeners) {
    long bytes = meter != null ? meter.sent() : outgoingBytes;
    MessageCounter.sent(recorder, communicator, peer, bytes);
    for (MpiListener listener : listeners) {
      listener.sent(call, form, communicator, peer, tag, bytes, request);
    }
  }

  private void reportReceived(
      Recorder recorder, MpiCall call, MpiListener[] listeners, Views.Status status) {
    long bytes =
        meter != null ? meter.received() : Math.max(0L, status.codaElements()) * elementBytes;
    // Wildcards are negative.
    int source = peer < 0 ? status.codaSource() : peer;
    int matchedTag = tag < 0 ? status.codaTag() : tag;
    MessageCounter.received(recorder, source, bytes);
    for (MpiListener listener : listeners) {
      listener.received(call, communicator, source, matchedTag, bytes, request);
    }
  }
}
