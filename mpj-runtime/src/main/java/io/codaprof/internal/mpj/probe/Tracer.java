package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.mpj.tracing.RankTrace;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.LogWriter;
import io.codaprof.internal.trace.ThreadWriter;
import io.codaprof.internal.trace.TraceEvent;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns the messages and collectives of one rank into events of the threads that make them. */
final class Tracer implements MpiListener {
  private final RankTrace trace;

  /** Requests to or from {@code PROC_NULL}, whose ends are not logged either. */
  private final Set<Long> idle = ConcurrentHashMap.newKeySet();

  Tracer(RankTrace trace) {
    this.trace = trace;
  }

  @Override
  public void sent(
      MpiCall call,
      MpiCall form,
      Communicator communicator,
      int peer,
      int tag,
      long bytes,
      long request) {
    LoggedCommunicator peers = peersOf(communicator);
    ThreadWriter out = trace.meter().writer();
    if (out != null && peers != null && peers.has(peer)) {
      int to = peers.worldRank(peer);
      out.send(out.time(), peers.id, peers.sendContext, to, tag, request, bytes, modeOf(form));
    } else {
      leaveOut(request);
    }
  }

  @Override
  public void sendCompleted(MpiCall call, long request) {
    ThreadWriter out = trace.meter().writer();
    if (!wasIdle(request) && out != null) {
      out.sendCompleted(now(), request);
    }
  }

  @Override
  public void receivePosted(
      MpiCall call, Communicator communicator, int peer, int tag, long request) {
    LoggedCommunicator peers = peersOf(communicator);
    ThreadWriter out = trace.meter().writer();
    if (out != null && peers != null && (peers.has(peer) || peer == ANY_SOURCE)) {
      int from = peer == ANY_SOURCE ? TraceEvent.ANY : peers.worldRank(peer);
      int wanted = tag == ANY_TAG ? TraceEvent.ANY : tag;
      out.post(out.time(), peers.id, peers.receiveContext, from, wanted, request);
    } else {
      leaveOut(request);
    }
  }

  @Override
  public void received(
      MpiCall call, Communicator communicator, int peer, int tag, long bytes, long request) {
    LoggedCommunicator peers = peersOf(communicator);
    ThreadWriter out = trace.meter().writer();
    if (!wasIdle(request) && out != null && peers != null && peers.has(peer)) {
      int from = peers.worldRank(peer);
      out.received(now(), peers.id, peers.receiveContext, from, tag, request, bytes);
    }
  }

  @Override
  public void probed(MpiCall call, Communicator communicator, int peer, int tag) {
    LoggedCommunicator peers = peersOf(communicator);
    ThreadWriter out = trace.meter().writer();
    if (out != null && peers != null && peers.has(peer)) {
      out.probed(now(), peers.id, peers.receiveContext, peers.worldRank(peer), tag);
    }
  }

  @Override
  public void collective(
      MpiCall call,
      Communicator communicator,
      int root,
      long bytesSent,
      long bytesReceived,
      @Nullable Collective arguments) {
    LoggedCommunicator peers = peersOf(communicator);
    ThreadWriter out = trace.meter().writer();
    if (out != null && peers != null) {
      int place = peers.group.place();
      int size = peers.group.size();
      out.collective(
          now(),
          peers.id,
          operationOf(call),
          Math.max(0, root),
          arguments == null ? 0 : arguments.piece(place, size, bytesSent, bytesReceived),
          arguments == null ? new int[0] : arguments.pieces(place, size),
          bytesSent,
          bytesReceived);
    }
  }

  private static long now() {
    return System.nanoTime();
  }

  private void leaveOut(long request) {
    if (request != NO_REQUEST && trace.log() != null) {
      idle.add(request);
    }
  }

  private boolean wasIdle(long request) {
    return !idle.isEmpty() && idle.remove(request);
  }

  /** Null if the communicator is not logged. */
  private @Nullable LoggedCommunicator peersOf(Communicator communicator) {
    LoggedCommunicator known = communicator.peers;
    return known != null ? known : define(communicator);
  }

  private synchronized @Nullable LoggedCommunicator define(Communicator communicator) {
    LogWriter log = trace.log();
    Header header = trace.header();
    try {
      if (communicator.peers == null && log != null && header != null) {
        communicator.peers = new LoggedCommunicator(communicator, header, log);
      }
    } catch (ReflectiveOperationException | RuntimeException e) {
      trace.refuse(
          "MPJ does not tell the members of a communicator (%s).".formatted(e.getMessage())
              + " Trace it with MPJ Express 0.44 on the multicore, niodev or hybdev device.");
    }
    return communicator.peers;
  }

  private static TraceEvent.Mode modeOf(MpiCall form) {
    return switch (form) {
      case SSEND, ISSEND -> TraceEvent.Mode.SYNCHRONOUS;
      case BSEND, IBSEND -> TraceEvent.Mode.BUFFERED;
      default -> TraceEvent.Mode.STANDARD;
    };
  }

  private static TraceEvent.Operation operationOf(MpiCall call) {
    return switch (call) {
      case BCAST -> TraceEvent.Operation.BROADCAST;
      case SCATTER -> TraceEvent.Operation.SCATTER;
      case SCATTERV -> TraceEvent.Operation.SCATTERV;
      case GATHER -> TraceEvent.Operation.GATHER;
      case GATHERV -> TraceEvent.Operation.GATHERV;
      case REDUCE -> TraceEvent.Operation.REDUCE;
      case ALLGATHER, ALLGATHERV -> TraceEvent.Operation.ALLGATHER;
      case ALLTOALL, ALLTOALLV -> TraceEvent.Operation.ALLTOALL;
      case ALLREDUCE -> TraceEvent.Operation.ALLREDUCE;
      case REDUCE_SCATTER -> TraceEvent.Operation.REDUCE_SCATTER;
      case SCAN -> TraceEvent.Operation.SCAN;
      default -> TraceEvent.Operation.BARRIER;
    };
  }
}
