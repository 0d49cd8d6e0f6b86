package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.Log;
import io.codaprof.internal.settings.Setting;
import io.codaprof.internal.settings.Settings;
import io.codaprof.internal.trace.LogEnd;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the user is told about a trace. Each kind of warning comes once in a JVM. */
final class TraceMessages {
  static final String NO_CPU_TIME =
      "the JVM does not tell the CPU time of the thread that called MPI.Init(). Call it on a"
          + " platform thread, with the module java.management and thread CPU time enabled.";

  static final String WORK_IS_OFF = "it has no CPU time. Trace again without CODA_TRACE_WORK=off.";

  static final String ENDED_ON_OTHER_THREAD =
      "another thread than the one that called MPI.Init() ended the measurement. Call"
          + " MPI.Finalize() and Coda.finish() on that one.";

  private final Settings settings;

  TraceMessages(Settings settings) {
    this.settings = settings;
  }

  String summary(@Nullable Path folder, long mostLostNanos) {
    return String.format(
        Locale.ROOT,
        "The logs of the trace are in %s. No thread lost more than %.3f s to flushing.",
        folder,
        mostLostNanos / 1e9);
  }

  void warnOfRefusal(int rank, String reason) {
    if (JvmShared.isFirst("log refused")) {
      Log.warn("the log of rank " + rank + " cannot be replayed: " + reason);
    }
  }

  void warnOfLoss(int rank, Object cause) {
    if (JvmShared.isFirst("log lost")) {
      Log.warn(loss(rank, cause));
    }
  }

  /** The cause is a {@link LogEnd} or what was thrown. */
  String loss(int rank, Object cause) {
    String what = "cannot be written (" + cause + ")";
    String remedy;
    if (cause == LogEnd.SIZE_LIMIT) {
      what = "ends here, at its limit of " + settings.text(Setting.TRACE_LIMIT);
      remedy = "Raise CODA_TRACE_LIMIT, or record less with a filter.";
    } else if (cause instanceof FileAlreadyExistsException) {
      remedy = "Move that file away, or give each run its own CODA_RUN_ID.";
    } else if (cause instanceof IOException) {
      remedy = "Set CODA_EXPERIMENT_DIRECTORY to a place with room that every rank can write.";
    } else {
      remedy = "If the JVM ran out of heap or stack, give it more.";
    }
    return "the log of rank %s %s. The job and its profile go on. %s".formatted(rank, what, remedy);
  }
}
