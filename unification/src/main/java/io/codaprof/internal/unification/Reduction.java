package io.codaprof.internal.unification;

import java.io.IOException;

/** How partial results of one kind travel and combine. */
public interface Reduction<T> {
  byte[] encode(T value) throws IOException;

  /** Rejects, with an {@link IOException}, bytes that are no valid encoding. */
  T decode(byte[] message) throws IOException;

  /** Combines the results of two neighbouring ranges of ranks. */
  T merge(T lower, T higher) throws IOException;
}
