package io.codaprof.internal.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Holds the operations of an MPI call until its end tells its CPU time. That is divided by the
 * bytes: packing comes before what the call sends, and unpacking after what it receives.
 */
final class CallSteps {
  private final List<TraceEvent> operations = new ArrayList<>();
  private long nanos;
  private double sends;
  private double receives;
  private long sent;
  private long received;

  void used(long cpuNanos) {
    nanos += cpuNanos;
  }

  /** Adds the operation at the cursor. A wildcard that never ended is none. */
  void add(StoredEvent event, StepSums rank) throws TraceException {
    switch (event.kind) {
      case SEND -> {
        operations.add(
            new TraceEvent.Send(
                event.context, event.peer, event.tag, event.request, event.bytes, event.mode));
        sends++;
        sent += event.bytes;
      }
      case SEND_COMPLETED -> operations.add(new TraceEvent.Completion(event.request, 0, 0));
      case POST -> {
        Envelope match = rank.wildcards.envelopeOf(rank.log, event);
        if (match != null) {
          operations.add(
              new TraceEvent.Receive(event.context, match.sender(), match.tag(), event.request));
        }
      }
      case RECEIVED -> {
        operations.add(
            event.request == TraceEvent.BLOCKING
                ? new TraceEvent.Receive(event.context, event.peer, event.tag, event.request)
                : new TraceEvent.Completion(event.request, event.peer, event.tag));
        receives++;
        received += event.bytes;
      }
      case PROBED -> operations.add(new TraceEvent.Probe(event.context, event.peer, event.tag));
      default -> addCollective(event, rank.log.groups().get(event.group));
    }
  }

  private void addCollective(StoredEvent event, CommunicatorGroup group) {
    operations.add(
        new TraceEvent.Collective(
            event.operation,
            group,
            event.root,
            event.bytes,
            event.sizes,
            event.sent,
            event.received));
    double rounds =
        switch (event.operation) {
          case ALLTOALL, REDUCE_SCATTER -> group.size() - 1;
          default -> Math.ceil(Math.log(group.size()) / Math.log(2));
        };
    sends += rounds;
    receives += rounds;
    sent += event.sent;
    received += event.received;
  }

  void drain(Consumer<TraceEvent> steps) {
    double out = sends + sent;
    long before = out == 0 ? 0 : (long) (nanos * (out / (out + receives + received)));
    if (before > 0) {
      steps.accept(new TraceEvent.Handling(before, sends, sent));
    }
    operations.forEach(steps);
    if (nanos > before) {
      steps.accept(new TraceEvent.Handling(nanos - before, receives, received));
    }
    operations.clear();
    nanos = 0;
    sends = 0;
    receives = 0;
    sent = 0;
    received = 0;
  }
}
