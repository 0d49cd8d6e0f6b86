package io.codaprof.internal.trace;

import io.codaprof.internal.profile.CallPaths;
import org.jspecify.annotations.Nullable;

/** Streams the log of one rank as the steps of a replay. It holds one block and no open file. */
public sealed interface TraceReader permits UntimedReader, StepReader {
  Header header();

  /** How many bytes of the file it has read. */
  long position();

  /** The call paths that the events so far use. */
  CallPaths paths();

  /** The next event, or null where the file ends, perhaps before {@link TraceEvent.End}. */
  @Nullable TraceEvent next() throws TraceException;

  /**
   * What the receive that was just read matched in the run. A wildcard is resolved by the end of
   * its request, and gives null if that never came.
   */
  @Nullable Envelope envelopeOf(TraceEvent.Receive receive) throws TraceException;
}
