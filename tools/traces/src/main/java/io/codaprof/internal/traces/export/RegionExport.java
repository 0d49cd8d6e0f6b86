package io.codaprof.internal.traces.export;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.trace.walk.TraceVisitor;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import java.io.IOException;

/** What the formats share: the root of the profile around each initial thread, and ranks' names. */
abstract class RegionExport implements TraceVisitor {
  private static final int ROOT = 0;
  private static final int EVENTS_PER_REPORT = 1 << 16;

  final TraceWalk walk;
  private final Progress progress;
  private long boundaries;

  RegionExport(TraceWalk walk, Progress progress) {
    this.walk = walk;
    this.progress = progress;
  }

  abstract void open(TracedThread thread, int path, long time) throws IOException;

  abstract void close(TracedThread thread, int path, long time) throws IOException;

  /** It says so if the rank's events are not all there, since the file outlives any warning. */
  final String nameOf(int rank) {
    return "MPI Rank "
        + rank
        + switch (walk.end(rank)) {
          case FINALIZED -> "";
          case SIZE_LIMIT -> " (partial: size limit)";
          case CUT_SHORT -> " (partial: cut short)";
          case MISSING -> " (partial: no log)";
        };
  }

  @Override
  public final void threadBegin(TracedThread thread, long time) throws IOException {
    if (thread.number() == 0) {
      open(thread, ROOT, time);
    }
  }

  @Override
  public final void threadEnd(TracedThread thread, long time) throws IOException {
    if (thread.number() == 0) {
      close(thread, ROOT, time);
    }
  }

  @Override
  public final void enter(TracedThread thread, int path, long time) throws IOException {
    boundaries += 2;
    if (boundaries % EVENTS_PER_REPORT == 0) {
      progress.at(Math.min(boundaries, walk.events()), walk.events());
    }
    open(thread, path, time);
  }

  @Override
  public final void leave(TracedThread thread, int path, long time) throws IOException {
    close(thread, path, time);
  }
}
