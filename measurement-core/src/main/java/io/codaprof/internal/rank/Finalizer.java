package io.codaprof.internal.rank;

import io.codaprof.internal.meter.Tracing;
import io.codaprof.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/** The service through which the API finds the code that knows MPJ and writes files. */
public interface Finalizer {
  /** The tracing for a measurement that is about to begin, or null if there is to be none. */
  default @Nullable Tracing tracing(Settings settings) {
    return null;
  }

  /** Takes charge of the end of a new measurement. */
  RankLifecycle attach(Measurement measurement, @Nullable ClassLoader mpj);

  /** Ends the job with this message: at once, or as soon as no launcher would be left waiting. */
  void refuse(String message, @Nullable ClassLoader mpj);
}
