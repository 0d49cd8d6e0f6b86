package io.codaprof.internal.unification;

import io.codaprof.internal.IoRemedy;
import java.io.IOException;
import java.time.Duration;

/** An error whose message is ready for the user: it names the rank, the cause and the remedy. */
public final class Failure extends IOException {
  public Failure(String message) {
    super(message);
  }

  /** The message for anything that was thrown at {@code who}, such as "rank 3". */
  public static String describe(String who, Throwable thrown) {
    if (thrown instanceof Failure) {
      return String.valueOf(thrown.getMessage());
    }
    if (thrown instanceof OutOfMemoryError
        && String.valueOf(thrown.getMessage()).contains("native thread")) {
      return who + " could not start a thread. Raise the limit that 'ulimit -u' shows.";
    }
    if (thrown instanceof OutOfMemoryError) {
      return who
          + " ran out of memory ("
          + thrown.getMessage()
          + "). Give the JVM more with -Xmx, or record less with a filter or CODA_AGGREGATION=sum.";
    }
    if (thrown instanceof IOException io) {
      return who + " could not write the profile (" + thrown + ")." + IoRemedy.after(io);
    }
    StackTraceElement[] stack = thrown.getStackTrace();
    return who
        + " failed unexpectedly ("
        + thrown
        + (stack.length == 0 ? "" : " at " + stack[0])
        + "). Please report this as a bug in Coda.";
  }

  /** For messages that are each well formed, but contradict one another. */
  public static Failure inconsistent(String what) {
    return new Failure(
        "the data of the ranks does not fit together ("
            + what
            + "). Check the network, and that all ranks use the same coda.jar.");
  }

  static Failure damaged(int receiver, int sender, String what) {
    return new Failure(
        "rank "
            + receiver
            + " got a damaged message from rank "
            + sender
            + " ("
            + what
            + "). Check the network, and that all ranks use the same coda.jar.");
  }

  static Failure unreachable(int rank, int peer, Exception cause) {
    Failure failure =
        new Failure(
            "rank "
                + rank
                + " lost its connection to rank "
                + peer
                + " ("
                + cause
                + "). Check the network, and the output of both ranks.");
    failure.initCause(cause);
    return failure;
  }

  static Failure silent(int peer, Duration timeout) {
    return new Failure(
        "rank "
            + peer
            + " gave no sign of life for "
            + timeout.toMillis() / 1000.0
            + " s. See whether it crashed; if it was only slow, raise CODA_TIMEOUT.");
  }

  static Failure mismatch(String what, int rank, String value, int otherRank, String otherValue) {
    return new Failure(
        "the ranks disagree on "
            + what
            + ": rank "
            + rank
            + " has "
            + value
            + ", rank "
            + otherRank
            + " has "
            + otherValue
            + ". Start all ranks with the same coda.jar and the same settings.");
  }
}
