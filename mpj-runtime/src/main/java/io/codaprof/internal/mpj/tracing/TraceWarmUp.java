package io.codaprof.internal.mpj.tracing;

import io.codaprof.internal.JvmShared;
import io.codaprof.internal.OwnThread;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.trace.LogWriter;
import io.codaprof.internal.trace.ThreadWriter;
import java.io.IOException;
import java.util.List;

/** Writes a log that nobody keeps, since a class that loads on a full heap is an error. */
final class TraceWarmUp {
  private static final int EVENTS = 500;

  private TraceWarmUp() {}

  static void runIfHeapIsSmall(TraceMessages messages) {
    if (OwnThread.isHeapSmall() && JvmShared.isFirst("trace warm-up")) {
      try {
        writeLog(messages);
      } catch (IOException e) {
        // The real log reports its own failures.
      }
    }
  }

  private static void writeLog(TraceMessages messages) throws IOException {
    LogWriter trial = new LogWriter(Long.MAX_VALUE, null);
    try {
      int path = trial.path(CallPaths.ROOT, RegionDef.OWN_WORK, List.of());
      ThreadWriter thread = trial.thread("", CallPaths.ROOT, 0, 0);
      for (int i = 0; i < EVENTS; i++) {
        thread.enter(path, i, 0);
      }
      thread.end(EVENTS, 0);
      trial.pause(0, 0, messages.loss(0, new IOException()));
      trial.flush(0);
    } finally {
      trial.abandon();
    }
  }
}
