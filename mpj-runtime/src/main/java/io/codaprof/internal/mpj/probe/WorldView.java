package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.snapshot.MpiOperation;
import io.codaprof.internal.snapshot.RankList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A communicator in the ranks of {@code COMM_WORLD}, for whoever looks at a call from outside. */
final class WorldView {
  private final int sendContext;
  private final int receiveContext;
  private final int[] peers;
  private final String members;
  private final boolean world;
  final boolean twoSided;
  final boolean hasAllRanks;

  /** A hash that all members share. */
  final int identity;

  WorldView(Communicator communicator) throws ReflectiveOperationException {
    sendContext = communicator.sendContext();
    receiveContext = communicator.receiveContext();
    peers = communicator.worldRanks();
    world = communicator.isWorld();
    twoSided = communicator.localWorldRanks().length > 0;
    int[] sorted = peers.clone();
    Arrays.sort(sorted);
    members = RankList.encode(sorted);
    hasAllRanks = peers.length == communicator.worldSize();
    identity = 31 * Arrays.hashCode(sorted) + sendContext;
  }

  /** -1 for a wildcard, {@code PROC_NULL} and a peer that the communicator does not have. */
  int worldRank(int peer) {
    return peer >= 0 && peer < peers.length ? peers[peer] : -1;
  }

  /** Null for {@code PROC_NULL}, and for a peer that the communicator does not have. */
  @Nullable MpiOperation message(boolean outgoing, int peer, int tag) {
    boolean any = !outgoing && peer == MpiListener.ANY_SOURCE;
    if (!any && (peer < 0 || peer >= peers.length || peers[peer] < 0)) {
      return null;
    }
    return new MpiOperation(
        outgoing ? MpiOperation.Kind.SEND : MpiOperation.Kind.RECEIVE,
        any ? MpiOperation.ANY : peers[peer],
        tag == MpiListener.ANY_TAG ? MpiOperation.ANY : tag,
        outgoing ? sendContext : receiveContext,
        world,
        members,
        0);
  }

  /** Null on an intercommunicator, whose sides do not count their collectives together. */
  @Nullable MpiOperation collective(MpiCall call, int root, long number) {
    boolean mayLeaveEarly =
        root != MpiListener.NO_ROOT || call == MpiCall.SCAN || call == MpiCall.COMM_CREATE;
    return twoSided
        ? null
        : new MpiOperation(
            mayLeaveEarly ? MpiOperation.Kind.COLLECTIVE : MpiOperation.Kind.SYNCHRONIZING,
            root >= 0 && root < peers.length ? peers[root] : MpiOperation.ANY,
            MpiOperation.ANY,
            sendContext,
            world,
            members,
            number);
  }
}
