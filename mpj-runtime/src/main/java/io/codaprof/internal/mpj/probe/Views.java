package io.codaprof.internal.mpj.probe;

import org.jspecify.annotations.Nullable;

/**
 * Interfaces that {@link ViewWeaver} adds to MPJ's classes. Through them the probes read MPJ's
 * objects without linking to it and without reflection.
 */
public final class Views {
  private Views() {}

  /** An object with a field for Coda's use. */
  public interface Carrier {
    @Nullable Object codaState();

    void codaState(@Nullable Object state);
  }

  /** {@code mpi.Comm}, which carries its {@link Communicator}. */
  public interface Comm extends Carrier {
    int codaRank();

    int codaSize();
  }

  /** {@code mpi.Datatype}. */
  public interface Datatype {
    int codaBaseType();

    /** The base elements in one item. */
    int codaElements();
  }

  /** {@code mpi.Status}. */
  public interface Status {
    int codaSource();

    int codaTag();

    /** The base elements that arrived. */
    int codaElements();
  }

  /** {@code mpjbuf.Buffer}, which carries its {@link IncomingSize} while it receives. */
  public interface Buffer extends Carrier {
    int codaSize();

    byte @Nullable [] codaSerialized();
  }
}
