package io.codaprof.internal.mpj.probe;

import io.codaprof.internal.mpj.LibraryFields;
import io.codaprof.internal.record.MessageCounts;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One rank's view of a communicator. There is one for each of MPJ's objects. */
public final class Communicator {
  /** Kept in a traced run. */
  volatile @Nullable LoggedCommunicator peers;

  /** How many the program has begun. MPI lets only one thread at a time do so. */
  long collectives;

  private volatile @Nullable WorldView view;
  private volatile int @Nullable [] peersInWorld;
  private volatile boolean peersAreHidden;

  /** Null on the devices in Java, whose objects any thread may read. */
  final @Nullable NativeMembers onNativeDevice;

  private final int id;
  private final Views.Comm comm;
  private final Class<?> mpi;

  Communicator(int id, Views.Comm comm, Class<?> mpi, @Nullable NativeMembers onNativeDevice) {
    this.onNativeDevice = onNativeDevice;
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

  /** Null if MPJ does not tell the members. Slow the first time. */
  @Nullable WorldView inWorld() {
    try {
      if (view == null) {
        view = new WorldView(this);
      }
      return view;
    } catch (ReflectiveOperationException | RuntimeException hidden) {
      return null;
    }
  }

  /** The peer's rank in {@code COMM_WORLD}, if MPJ tells it. Slow the first time. */
  int worldRankOf(int peer) {
    try {
      int[] ranks = peersAreHidden ? null : worldRanks();
      return ranks != null && peer < ranks.length ? ranks[peer] : MessageCounts.UNKNOWN_PEER;
    } catch (ReflectiveOperationException | RuntimeException hidden) {
      peersAreHidden = true;
      return MessageCounts.UNKNOWN_PEER;
    }
  }

  int worldSize() throws ReflectiveOperationException {
    return onNativeDevice != null
        ? (Integer) LibraryFields.require(device(world()), "size")
        : ((Views.Comm) world()).codaSize();
  }

  boolean isWorld() throws ReflectiveOperationException {
    return world() == comm;
  }

  /** The context in which MPJ matches the messages that this rank sends. Slow: ask once. */
  public int sendContext() throws ReflectiveOperationException {
    return context("sendctxt");
  }

  /** The context in which MPJ matches the messages that this rank receives. Slow: ask once. */
  public int receiveContext() throws ReflectiveOperationException {
    return context("recvctxt");
  }

  private int context(String field) throws ReflectiveOperationException {
    return onNativeDevice != null
        ? onNativeDevice.context
        : (Integer) LibraryFields.require(device(comm), field);
  }

  /** The rank in {@code COMM_WORLD} of each peer. Slow the first time. Not to be changed. */
  public int[] worldRanks() throws ReflectiveOperationException {
    int[] ranks = peersInWorld;
    if (ranks == null) {
      ranks = findWorldRanks();
      peersInWorld = ranks;
    }
    return ranks;
  }

  private int[] findWorldRanks() throws ReflectiveOperationException {
    return onNativeDevice != null
        ? onNativeDevice.worldRanks()
        : worldRanksOf(LibraryFields.require(device(comm), "group"));
  }

  /** The same for this rank's own side of an intercommunicator, and otherwise none. */
  int[] localWorldRanks() throws ReflectiveOperationException {
    Object local = LibraryFields.read(device(comm), "localgroup");
    return local == null ? new int[0] : worldRanksOf(local);
  }

  private int[] worldRanksOf(Object group) throws ReflectiveOperationException {
    Object[] world = members(LibraryFields.require(device(world()), "group"));
    Map<Object, Integer> places = new HashMap<>();
    for (int i = 0; i < world.length; i++) {
      places.put(world[i], i);
    }
    Object[] members = members(group);
    int[] ranks = new int[members.length];
    for (int i = 0; i < members.length; i++) {
      ranks[i] = places.getOrDefault(members[i], -1);
    }
    return ranks;
  }

  /** The UUID of each peer. */
  private static Object[] members(Object group) throws ReflectiveOperationException {
    Object[] ids = (Object[]) LibraryFields.require(group, "ids");
    Object[] members = new Object[ids.length];
    for (int i = 0; i < ids.length; i++) {
      members[i] = ids[i].getClass().getMethod("uuid").invoke(ids[i]);
    }
    return members;
  }

  private Object world() throws ReflectiveOperationException {
    return mpi.getField("COMM_WORLD").get(null);
  }

  private static Object device(Object comm) throws ReflectiveOperationException {
    return LibraryFields.require(comm, "mpjdevComm");
  }
}
