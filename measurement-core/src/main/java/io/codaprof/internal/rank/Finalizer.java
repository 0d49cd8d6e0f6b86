package io.codaprof.internal.rank;

import org.jspecify.annotations.Nullable;

/** The service through which the API finds the code that knows MPJ and writes files. */
public interface Finalizer {
  /** Takes charge of the end of a new measurement. */
  RankLifecycle attach(Measurement measurement, @Nullable ClassLoader mpj);

  /** Ends the job with this message: at once, or as soon as no launcher would be left waiting. */
  void refuse(String message, @Nullable ClassLoader mpj);
}
