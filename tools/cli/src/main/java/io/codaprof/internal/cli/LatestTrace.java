package io.codaprof.internal.cli;

import io.codaprof.internal.analysis.LatestRun;
import io.codaprof.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;

/** Opens the logs that a user names, and never takes an earlier run's for the latest's. */
final class LatestTrace {
  private LatestTrace() {}

  /** The verb, such as "replay", is what the command would do with them. */
  static Trace open(Path directory, String verb) throws IOException {
    Trace trace = Trace.open(directory);
    if (!trace.folder().equals(directory)
        && LatestRun.afterLogs(trace.header().runId(), trace.header().startedAtMillis(), directory)
            .isPresent()) {
      throw new IOException(
          "the latest run in %s left no logs. Repeat it with --trace, or %s an earlier run by naming its folder, %s."
              .formatted(directory, verb, trace.folder()));
    }
    return trace;
  }
}
