package io.codaprof.internal.trace;

import io.codaprof.internal.profile.CallPaths;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams the log of one rank as the steps of a replay. It holds one block and no open file. */
public sealed interface TraceReader permits UntimedReader, StepReader {
  Header header();

  /** How many bytes of the file it has read. */
  long position();

  /** The call paths that the events so far use. */
  CallPaths paths();

  /** Those of the call paths that are not the program's, and that a replay leaves out. */
  default BitSet pathsLeftOut() {
    return new BitSet();
  }

  /** The rank's other threads, by their start. Format 1 has none. */
  default List<ThreadSteps> otherThreads() throws TraceException {
    return List.of();
  }

  /** From the end of {@code MPI.Init} to the latest step, on the traced clock. NaN in format 1. */
  default double tracedSeconds() {
    return Double.NaN;
  }

  /**
   * The next event of the thread that called {@code MPI.Init}, or null where the file ends, perhaps
   * before {@link TraceEvent.End}.
   */
  @Nullable TraceEvent next() throws TraceException;

  /**
   * What the receive that was just read matched in the run. A wildcard is resolved by the end of
   * its request, and gives null if that never came.
   */
  @Nullable Envelope envelopeOf(TraceEvent.Receive receive) throws TraceException;
}
