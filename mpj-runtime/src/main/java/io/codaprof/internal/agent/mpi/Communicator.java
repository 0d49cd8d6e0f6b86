package io.codaprof.internal.agent.mpi;

import java.util.HashMap;
import java.util.Map;

/** One rank's view of a communicator. There is one for each of MPJ's objects. */
public final class Communicator {
  private final int id;
  private final Views.Comm comm;
  private final Class<?> mpi;

  Communicator(int id, Views.Comm comm, Class<?> mpi) {
    this.id = id;
    this.comm = comm;
    this.mpi = mpi;
  }

  /** Counts the communicators of this rank from 0, in the order of their first use. */
  public int id() {
    return id;
  }

  /** The place of this rank, in the local group if there are two. */
  public int rank() {
    return comm.codaRank();
  }

  /** The number of ranks, in the local group if there are two. */
  public int size() {
    return comm.codaSize();
  }

  /** The context in which MPJ matches the messages that this rank sends. Slow: ask once. */
  public int sendContext() throws ReflectiveOperationException {
    return (Integer) field(field(comm, "mpjdevComm"), "sendctxt");
  }

  /** The context in which MPJ matches the messages that this rank receives. Slow: ask once. */
  public int receiveContext() throws ReflectiveOperationException {
    return (Integer) field(field(comm, "mpjdevComm"), "recvctxt");
  }

  /** The rank in {@code COMM_WORLD} of each peer. Slow: ask once. */
  public int[] worldRanks() throws ReflectiveOperationException {
    Object[] world = members(mpi.getField("COMM_WORLD").get(null));
    Map<Object, Integer> places = new HashMap<>();
    for (int i = 0; i < world.length; i++) {
      places.put(world[i], i);
    }
    Object[] peers = members(comm);
    int[] ranks = new int[peers.length];
    for (int i = 0; i < peers.length; i++) {
      ranks[i] = places.getOrDefault(peers[i], -1);
    }
    return ranks;
  }

  /** The UUID of each peer. */
  private static Object[] members(Object comm) throws ReflectiveOperationException {
    Object[] ids = (Object[]) field(field(field(comm, "mpjdevComm"), "group"), "ids");
    Object[] members = new Object[ids.length];
    for (int i = 0; i < ids.length; i++) {
      members[i] = ids[i].getClass().getMethod("uuid").invoke(ids[i]);
    }
    return members;
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    return owner.getClass().getField(name).get(owner);
  }
}
