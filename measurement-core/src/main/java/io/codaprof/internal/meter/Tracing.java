package io.codaprof.internal.meter;

import io.codaprof.internal.record.Meter;
import io.codaprof.internal.record.Recorder;
import io.codaprof.internal.record.Recorders;

/** Writes what the threads of one rank do into its trace, whose format core does not know. */
public interface Tracing {
  /** A meter that traces the recorder's thread, with the clock readings of the given one. */
  Meter around(Meter untraced, Recorders rank, Recorder recorder);
}
