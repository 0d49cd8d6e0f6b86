package io.codaprof.internal.trace;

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
   * The arrival at {@code MPI.Finalize}, with the time that a replay leaves out.
   *
   * @param otherThreadsNanos the CPU time of the rank's other threads
   * @param blockedNanos the wall-clock time in which this one slept, waited for threads or did I/O
   * @param spinNanos its CPU time between polls that was taken for spinning
   */
  record End(long otherThreadsNanos, long blockedNanos, long spinNanos) implements TraceEvent {}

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
