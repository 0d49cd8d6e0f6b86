package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.trace.CommunicatorGroup;
import io.codaprof.internal.trace.Header;
import io.codaprof.internal.trace.LogWriter;
import java.util.Arrays;

/** A communicator in the terms of a log. */
final class LoggedCommunicator {
  final int sendContext;
  final int receiveContext;

  /** Those who meet in a collective: for an intercommunicator, both of its sides. */
  final CommunicatorGroup group;

  /** The number of the group in the log. */
  final int id;

  private final int[] worldRanks;

  LoggedCommunicator(Communicator communicator, Header header, LogWriter log)
      throws ReflectiveOperationException {
    sendContext = communicator.sendContext();
    receiveContext = communicator.receiveContext();
    worldRanks = communicator.worldRanks();
    int[] local = communicator.localWorldRanks();
    int[] members = Arrays.copyOf(worldRanks, worldRanks.length + local.length);
    if (local.length > 0) {
      System.arraycopy(local, 0, members, worldRanks.length, local.length);
      Arrays.sort(members);
    }
    group = new CommunicatorGroup(header, Math.min(sendContext, receiveContext), members);
    id = log.group(group);
  }

  /** False for {@code PROC_NULL} and wildcards. */
  boolean has(int peer) {
    return peer >= 0 && peer < worldRanks.length;
  }

  int worldRank(int peer) {
    return worldRanks[peer];
  }
}
