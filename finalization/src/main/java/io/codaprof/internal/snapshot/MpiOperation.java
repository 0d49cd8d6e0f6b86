package io.codaprof.internal.snapshot;

import java.util.Objects;

/**
 * A message or a collective that has begun and not ended. All ranks are those of {@code
 * COMM_WORLD}.
 *
 * @param peer the other end of a message, the root of a collective, or {@link #ANY}
 * @param tag that of a message, or {@link #ANY}
 * @param context MPJ's number for the communicator, which all its members share
 * @param world whether the communicator is {@code COMM_WORLD}
 * @param members its ranks as a {@link RankList}, or empty if they are not known
 * @param number which of the communicator's collectives this is, from 1
 */
public record MpiOperation(
    MpiOperation.Kind kind,
    int peer,
    int tag,
    int context,
    boolean world,
    String members,
    long number) {
  public static final int ANY = -1;

  /** The wait for the other ranks at the end. */
  public static final MpiOperation FINALIZATION =
      new MpiOperation(Kind.FINALIZE, ANY, ANY, 0, true, "", 0);

  /** What must happen for the operation to end. */
  public enum Kind {
    SEND,
    /** A probe is one too. */
    RECEIVE,
    /** A collective that cannot end before every member has begun it. */
    SYNCHRONIZING,
    /** A collective that some members may leave before others come. */
    COLLECTIVE,
    FINALIZE
  }

  public MpiOperation {
    Objects.requireNonNull(kind);
    Objects.requireNonNull(members);
  }

  public boolean isMessage() {
    return kind == Kind.SEND || kind == Kind.RECEIVE;
  }
}
