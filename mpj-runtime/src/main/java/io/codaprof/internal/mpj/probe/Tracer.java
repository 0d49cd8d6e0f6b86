package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.mpj.RankLog;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.TraceEvent;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the MPI calls of one rank into the events of its log. */
final class Tracer implements MpiListener {
  /** These are work like any region. MPJ's Abort and Cancel do nothing. */
  private static final Set<MpiCall> LOCAL =
      EnumSet.of(
          MpiCall.ABORT,
          MpiCall.CANCEL,
          MpiCall.BUFFER_ATTACH,
          MpiCall.PACK,
          MpiCall.UNPACK,
          MpiCall.SEND_INIT,
          MpiCall.SSEND_INIT,
          MpiCall.BSEND_INIT,
          MpiCall.RSEND_INIT,
          MpiCall.RECV_INIT,
          MpiCall.COMM_FREE);

  private static final Set<MpiCall> POLLS =
      EnumSet.of(MpiCall.IPROBE, MpiCall.TEST, MpiCall.TESTALL, MpiCall.TESTANY, MpiCall.TESTSOME);

  private final RankLog log;
  private final Map<MpiCall, RegionDef> regions = new EnumMap<>(MpiCall.class);

  /** Requests to or from {@code PROC_NULL}, whose ends are not logged either. */
  private final Set<Long> idle = new HashSet<>();

  /** Whether the present call is a poll that has found nothing so far, and is not in the log. */
  private boolean polling;

  Tracer(RankLog log) {
    this.log = log;
    for (MpiCall call : MpiCall.values()) {
      regions.put(call, call.region());
    }
  }

  @Override
  public void entered(MpiCall call) {
    if (!communicates(call)) {
      return;
    }
    if (isLogged()) {
      polling = POLLS.contains(call);
      log.clock().beginCall(polling);
      if (!polling) {
        log.call(regionOf(call));
      }
    } else if (log.isOnItsThread()) {
      log.clock().stop();
    } else if (log.isOpen()) {
      log.refuse(
          "the thread '%s' called %s, but only the thread that called MPI.Init() is logged."
                  .formatted(Thread.currentThread().getName(), regionOf(call).name())
              + " Make all MPI calls on that one.");
    }
  }

  @Override
  public void left(MpiCall call) {
    if (isLogged() && communicates(call)) {
      log.clock().endCall(polling);
    }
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
    if (peers != null && peers.has(peer)) {
      int to = peers.worldRank(peer);
      write(call, new TraceEvent.Send(peers.sendContext, to, tag, request, bytes, modeOf(form)));
    } else if (peers != null && request != NO_REQUEST) {
      idle.add(request);
    }
  }

  @Override
  public void sendCompleted(MpiCall call, long request) {
    if (isLogged() && !wasIdle(request)) {
      write(call, new TraceEvent.Completion(request, 0, 0));
    }
  }

  @Override
  public void receivePosted(
      MpiCall call, Communicator communicator, int peer, int tag, long request) {
    LoggedCommunicator peers = peersOf(communicator);
    if (peers != null && (peers.has(peer) || peer == ANY_SOURCE)) {
      int from = peer == ANY_SOURCE ? TraceEvent.ANY : peers.worldRank(peer);
      write(call, new TraceEvent.Receive(peers.receiveContext, from, anyOr(tag), request));
    } else if (peers != null) {
      idle.add(request);
    }
  }

  @Override
  public void received(
      MpiCall call, Communicator communicator, int peer, int tag, long bytes, long request) {
    LoggedCommunicator peers = peersOf(communicator);
    if (peers != null && !wasIdle(request) && peers.has(peer)) {
      int from = peers.worldRank(peer);
      write(
          call,
          request == NO_REQUEST
              ? new TraceEvent.Receive(peers.receiveContext, from, tag, TraceEvent.BLOCKING)
              : new TraceEvent.Completion(request, from, tag));
    }
  }

  @Override
  public void probed(MpiCall call, Communicator communicator, int peer, int tag) {
    LoggedCommunicator peers = peersOf(communicator);
    if (peers != null && peers.has(peer)) {
      write(call, new TraceEvent.Probe(peers.receiveContext, peers.worldRank(peer), tag));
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
    if (peers != null) {
      int place = peers.group.place();
      int size = peers.group.size();
      write(
          call,
          new TraceEvent.Collective(
              operationOf(call),
              peers.group,
              Math.max(0, root),
              arguments == null ? 0 : arguments.piece(place, size, bytesSent, bytesReceived),
              arguments == null ? new int[0] : arguments.pieces(place, size),
              bytesSent,
              bytesReceived));
    }
  }

  /** {@code Init} and {@code Finalize} lie outside the log. */
  private static boolean communicates(MpiCall call) {
    return call != MpiCall.INIT && call != MpiCall.FINALIZE && !LOCAL.contains(call);
  }

  private boolean isLogged() {
    return log.isOnItsThread() && log.isOpen();
  }

  private boolean wasIdle(long request) {
    return !idle.isEmpty() && idle.remove(request);
  }

  private void write(MpiCall call, TraceEvent event) {
    if (polling) {
      polling = false;
      log.call(regionOf(call));
    }
    log.write(event);
  }

  private RegionDef regionOf(MpiCall call) {
    return regions.getOrDefault(call, RegionDef.ROOT);
  }

  /** Null if the call is not logged. */
  private @Nullable LoggedCommunicator peersOf(Communicator communicator) {
    if (!isLogged()) {
      return null;
    }
    try {
      if (communicator.peers == null) {
        communicator.peers = new LoggedCommunicator(communicator, log.header());
      }
    } catch (ReflectiveOperationException | RuntimeException e) {
      log.refuse(
          "MPJ does not tell the members of a communicator (%s).".formatted(e.getMessage())
              + " Trace it with MPJ Express 0.44 on the multicore, niodev or hybdev device.");
    }
    return communicator.peers;
  }

  private static int anyOr(int tag) {
    return tag == ANY_TAG ? TraceEvent.ANY : tag;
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
