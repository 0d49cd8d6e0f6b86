package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.mpj.RankRecording;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.waiting.Doing;
import io.codaprof.internal.waiting.InstantLog;
import io.codaprof.internal.waiting.Operations;
import org.jspecify.annotations.Nullable;

/**
 * Tells a rank's instants of the MPI calls of its initial thread. It takes the times that the
 * recorder has read, and reads the clock only between the messages of one call.
 */
final class InstantProbe {
  private final RankRecording recording;
  private final InstantLog log;

  // Of the call that is under way.
  private Doing doing = Doing.LOCAL_CALL;
  private int partner;
  private boolean timed;
  private boolean blocked;
  private boolean joinsAll;

  /** Whether all ranks have sent to a root since they were last joined. */
  private boolean gathered;

  InstantProbe(RankRecording recording) {
    this.recording = recording;
    log = recording.log();
  }

  /** This probe if the calling thread is the initial one, and otherwise null. */
  @Nullable InstantProbe forThisThread(MpiCall call) {
    if (recording.isOfThisThread()) {
      return this;
    }
    if (call.pointToPoint || call.isCollective()) {
      log.sawOtherThread(call.isCollective());
    }
    return null;
  }

  void entered(MpiCall call, Node region) {
    timed = region.id > 0 && !region.isSink();
    if (timed) {
      log.callBegins(region.lastEvent(), region.parent, region.id);
    } else {
      // Beyond the limits of depth and memory, the time passes in a leaf below the scope.
      int node = recording.recorder().currentNode().id;
      log.callBegins(System.nanoTime(), region.id > 0 ? region.parent : node, node);
    }
    doing = call.polls() ? Doing.UNCLEAR_CALL : Doing.LOCAL_CALL;
    blocked = false;
    joinsAll = false;
  }

  void messageBegins(Communicator communicator, boolean outgoing, int peer) {
    if (!log.wantsOperations()) {
      return;
    }
    int rank = worldRank(communicator, peer);
    if (rank >= 0 || peer == MpiListener.ANY_SOURCE) {
      log.begins(outgoing ? Operations.sendTo(rank) : Operations.receiveFrom(rank));
    }
  }

  /** Within another call, further messages may follow. */
  void messageEnds(
      MpiCall call, boolean within, Communicator communicator, boolean outgoing, int peer) {
    int rank = worldRank(communicator, peer);
    if (rank < 0) {
      return;
    }
    boolean exchange = call == MpiCall.SENDRECV || call == MpiCall.SENDRECV_REPLACE;
    Doing done = !outgoing ? Doing.RECEIVE : exchange ? Doing.EXCHANGE : Doing.SEND;
    blocked = true;
    if (within) {
      log.partEnds(System.nanoTime(), done, rank);
    } else {
      doing = done;
      partner = rank;
    }
  }

  void collectiveBegins(MpiCall call, Communicator communicator) {
    WorldView view = viewOf(communicator);
    blocked = true;
    if (view == null || view.twoSided) {
      doing = Doing.UNCLEAR_CALL;
      return;
    }
    doing = call == MpiCall.BARRIER ? Doing.BARRIER : Doing.COLLECTIVE;
    if (view.hasAllRanks) {
      partner = Operations.OF_ALL_RANKS;
      joinsAll = call.joinsAll() || (gathered && call.isOneToAll());
      gathered = !joinsAll && (gathered || call.isAllToOne());
    } else {
      partner = Operations.collective(view.identity, communicator.collectives);
    }
    log.begins(partner);
  }

  /** The region has been closed. */
  void left(Node region) {
    long now = timed ? region.lastEvent() : System.nanoTime();
    log.partEnds(now, doing, partner);
    log.callEnds(now, blocked, joinsAll);
  }

  private int worldRank(Communicator communicator, int peer) {
    WorldView view = viewOf(communicator);
    return view == null ? Operations.ANY_RANK : view.worldRank(peer);
  }

  private @Nullable WorldView viewOf(Communicator communicator) {
    WorldView view = log.isUsable() ? communicator.inWorld() : null;
    if (view == null) {
      log.abandon();
    }
    return view;
  }
}
