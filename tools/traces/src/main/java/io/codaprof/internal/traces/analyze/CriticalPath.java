package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.chains.Chains;
import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.walk.TraceWalk;
import io.codaprof.internal.trace.walk.TracedThread;
import java.io.IOException;
import java.nio.file.Path;

/** The critical path of a trace, as stretches of threads. */
public final class CriticalPath {
  /** Takes the stretches from the last on. They touch, and neighbours lie on different threads. */
  public interface SegmentVisitor {
    /** The thread is its number within the rank, and the times are the walk's. */
    void visit(int rank, int thread, long from, long to) throws IOException;
  }

  private final TraceWalk walk;
  private final SegmentVisitor visitor;
  private int thread;
  private long from;
  private long to;

  private CriticalPath(TraceWalk walk, SegmentVisitor visitor, long end) {
    this.walk = walk;
    this.visitor = visitor;
    from = end;
    to = end;
  }

  /** Walks the trace, with a temporary file in {@code scratch}. */
  public static void follow(Trace trace, Path scratch, SegmentVisitor visitor) throws IOException {
    TraceWalk walk = TraceWalk.of(trace);
    try (Chains chains = new Chains(scratch)) {
      ThreadCourse.Moment end =
          new WaitFinder(
                  walk, new Results(walk), chains, (waiter, late, waited) -> {}, Progress.NONE)
              .run();
      CriticalPath segments = new CriticalPath(walk, visitor, end.time());
      chains.follow(end.chain(), (thread, path, nanos) -> segments.prepend(thread, (long) nanos));
      segments.flush();
    }
  }

  private void prepend(int earlierThread, long nanos) throws IOException {
    if (earlierThread != thread) {
      flush();
      thread = earlierThread;
    }
    from -= nanos;
  }

  private void flush() throws IOException {
    if (from < to) {
      TracedThread owner = walk.threads().get(thread);
      visitor.visit(owner.rank(), owner.number(), from, to);
      to = from;
    }
  }
}
