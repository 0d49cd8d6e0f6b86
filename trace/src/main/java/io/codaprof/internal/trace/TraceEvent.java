package io.codaprof.internal.trace;

import org.jspecify.annotations.Nullable;

/** One step of a rank. Call paths are ids in its own tree, and peers are ranks in the world. */
public sealed interface TraceEvent {
  /** The request of a blocking operation. */
  long BLOCKING = 0;

  /** The peer or tag of a posted receive that takes any. */
  int ANY = -1;

  /** CPU time in a call path, without its callees, and the visits that began meanwhile. */
  record Work(int path, long nanos, long visits) implements TraceEvent {}

  /** One visit to an MPI call. The operations that follow are its own. */
  record Call(int path) implements TraceEvent {}

  /** The start of a send, and its end if it is blocking. */
  record Send(int context, int peer, int tag, long request, long bytes, Mode mode)
      implements TraceEvent {}

  /** The start of a receive, and its end if it is blocking. Only then is it free of wildcards. */
  record Receive(int context, int peer, int tag, long request) implements TraceEvent {}

  /** The wait for a request. For a receive, peer and tag are those that it matched. */
  record Completion(long request, int peer, int tag) implements TraceEvent {}

  /** The wait until a message is known to be coming. */
  record Probe(int context, int peer, int tag) implements TraceEvent {}

  /**
   * This rank's part in a collective.
   *
   * @param root a place in the group, or 0
   * @param bytes the size of one rank's piece
   * @param sizes that of each member's piece, where they differ and this rank knows them, or empty
   * @param sent what a profile counts for this rank
   */
  @SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares it.
  record Collective(
      Operation operation,
      CommunicatorGroup group,
      int root,
      long bytes,
      int[] sizes,
      long sent,
      long received)
      implements TraceEvent {}

  /**
   * The arrival at {@code MPI.Finalize}, with the time that a replay leaves out. Format 2 has steps
   * for the first two.
   *
   * @param otherThreadsNanos the CPU time of the rank's other threads
   * @param blockedNanos the wall-clock time in which this one slept, waited for threads or did I/O
   * @param spinNanos its CPU time between polls that was taken for spinning
   */
  record End(long otherThreadsNanos, long blockedNanos, long spinNanos) implements TraceEvent {}

  /**
   * CPU time that a call spent on its messages, such as in serializing and copying.
   *
   * @param messages how many it stands for, whose payloads add up to {@code bytes}
   */
  record Handling(long nanos, double messages, long bytes) implements TraceEvent {}

  /** Time in a call path that was no work of the program. */
  record Lapse(Cause cause, int path, long nanos) implements TraceEvent {}

  /**
   * A point whose order among the rank's threads matters. A rank of one thread has none.
   *
   * @param link null at the start of an MPI call, and at the end of a wait that has no link
   * @param time the traced nanoseconds since the start of the replay
   * @param waited the wait that ends here, if one does
   */
  record Contact(@Nullable ThreadLink link, long id, long time, int path, @Nullable Wait waited)
      implements TraceEvent {}

  /** A wait for another thread from this traced time on, with its time off the CPU. */
  record Wait(WaitKind kind, long since, long nanos) {}

  /** What ends a wait. */
  enum WaitKind {
    /** All that arrived before, as at a latch or a future. */
    ARRIVALS,
    /** The same, but the waiter's own arrival does not make the object a barrier. */
    NOTIFICATION,
    /** The oldest item of a queue. */
    ITEM,
    /** Something that a thread outside all regions waited for. */
    IDLE,
    /** Perhaps nothing: the thread was off the CPU where it had handed over tasks. */
    UNSEEN
  }

  /** Why a thread did no work. */
  enum Cause {
    SLEEP_OR_IO,
    COLLECTION,
    LOCK,
    SPINNING_CALL,
    OWN_WORK
  }

  /** Ends a log that cannot be replayed. The reason is whole sentences, with the remedy. */
  record Refusal(String reason) implements TraceEvent {}

  /** When a send is over. Logs store the place in this list. */
  enum Mode {
    /** Eager or rendezvous, as the machine decides by its size. */
    STANDARD,
    /** Not before the receive is posted. */
    SYNCHRONOUS,
    /** At once. */
    BUFFERED
  }

  /** The pattern of a collective. Logs store the place in this list. */
  enum Operation {
    BARRIER,
    BROADCAST,
    SCATTER,
    GATHER,
    REDUCE,
    ALLGATHER,
    ALLTOALL,
    ALLREDUCE,
    REDUCE_SCATTER,
    SCAN,
    SCATTERV,
    GATHERV
  }
}
