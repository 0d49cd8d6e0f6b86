package io.codaprof.internal.trace;

import io.codaprof.internal.profile.CallPaths;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Derives the steps of a replay from a log of format 2, from the return of {@code MPI.Init} to the
 * entry of {@code MPI.Finalize}.
 */
final class StepReader implements TraceReader {
  private final LogIndex log;
  private final List<ThreadSteps> others = new ArrayList<>();
  private @Nullable ThreadSteps main;
  private @Nullable String refusal;
  private boolean begun;

  StepReader(LogIndex log) {
    this.log = log;
  }

  @Override
  public Header header() {
    return log.header();
  }

  @Override
  public long position() {
    return main == null ? 0 : main.position();
  }

  @Override
  public CallPaths paths() {
    return log.paths();
  }

  /** Coda's own work becomes a lapse, in no call path. */
  @Override
  public BitSet pathsLeftOut() {
    BitSet own = new BitSet();
    for (int path = 1; path < paths().size(); path++) {
      own.set(path, RegionUse.of(paths().region(path), false) == RegionUse.OWN);
    }
    return own;
  }

  @Override
  public List<ThreadSteps> otherThreads() throws TraceException {
    begin();
    return others;
  }

  @Override
  public double tracedSeconds() {
    return main == null ? 0 : main.time() / 1e9;
  }

  @Override
  public @Nullable TraceEvent next() throws TraceException {
    begin();
    String reason = refusal;
    refusal = null;
    return reason != null ? new TraceEvent.Refusal(reason) : main == null ? null : main.next();
  }

  /** The steps have no wildcards left. */
  @Override
  public Envelope envelopeOf(TraceEvent.Receive receive) {
    return new Envelope(receive.peer(), receive.context(), receive.tag(), false);
  }

  private void begin() throws TraceException {
    if (begun) {
      return;
    }
    begun = true;
    refusal =
        log.refusal == null && log.end() == LogEnd.SIZE_LIMIT
            ? "its log ends at the size limit. Raise CODA_TRACE_LIMIT or filter short methods, and trace again."
            : log.refusal;
    if (refusal != null) {
      return;
    }
    StepSums rank = new StepSums(log);
    for (LogIndex.Lane lane : log.threads()) {
      ThreadSteps thread = new ThreadSteps(rank, lane);
      if (thread.beginAsMain()) {
        main = thread;
        for (LogIndex.Lane other : log.threads()) {
          if (other != lane && other.end() >= rank.start) {
            others.add(new ThreadSteps(rank, other));
          }
        }
        others.sort(Comparator.comparingLong(ThreadSteps::begin));
        rank.hasThreads = !others.isEmpty();
        return;
      }
    }
  }
}
