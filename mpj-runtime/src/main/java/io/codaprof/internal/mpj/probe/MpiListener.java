package io.codaprof.internal.mpj.probe;

import org.jspecify.annotations.Nullable;

/**
 * Hears what one rank's application does with MPI, on the thread that does it.
 *
 * <p>{@code call} is always the outermost call of that thread: the one that the application made,
 * and whose region is open. Each event comes once its operation has succeeded. Peers and roots are
 * ranks in the communicator, and a request is a number that is unique on the rank and new for each
 * start of a persistent one.
 */
public interface MpiListener {
  /** The request of a blocking operation. */
  long NO_REQUEST = 0;

  /** The root of a collective that has none. */
  int NO_ROOT = -1;

  /** The value of {@code MPI.ANY_SOURCE}. */
  int ANY_SOURCE = -2;

  /** The value of {@code MPI.ANY_TAG}. */
  int ANY_TAG = -2;

  /**
   * A blocking send is over, or a non-blocking one has started. The form, such as {@code ISSEND}
   * within a {@code START}, tells its mode.
   */
  default void sent(
      MpiCall call,
      MpiCall form,
      Communicator communicator,
      int peer,
      int tag,
      long bytes,
      long request) {}

  default void sendCompleted(MpiCall call, long request) {}

  /** A non-blocking receive has started. Peer and tag may be MPJ's wildcards. */
  default void receivePosted(
      MpiCall call, Communicator communicator, int peer, int tag, long request) {}

  /** A receive has completed, with the peer, tag and size of the message that it matched. */
  default void received(
      MpiCall call, Communicator communicator, int peer, int tag, long bytes, long request) {}

  /** A probe has found a message. */
  default void probed(MpiCall call, Communicator communicator, int peer, int tag) {}

  /**
   * A collective is over; so is a barrier, or the making of a communicator from this one, which
   * have no arguments. An intercommunicator is reported as made from itself.
   */
  default void collective(
      MpiCall call,
      Communicator communicator,
      int root,
      long bytesSent,
      long bytesReceived,
      @Nullable Collective arguments) {}
}
