package io.codaprof.internal.mpj;

import io.codaprof.internal.Log;
import io.codaprof.internal.mpj.tracing.RankTrace;
import io.codaprof.internal.settings.Setting;
import org.jspecify.annotations.Nullable;

/** Names, flushes and ends the trace of a rank, as far as the rank has come with MPI. */
public final class TraceUpkeep {
  private final MpjRank rank;
  private final RankTrace trace;
  private volatile boolean namedAfterInit;

  TraceUpkeep(MpjRank rank, RankTrace trace) {
    this.rank = rank;
    this.trace = trace;
  }

  /** Gives the trace its file after {@code Init}. Null if tracing ends, or this was done before. */
  public @Nullable RankTrace nameAfterInit() {
    if (rank.hasFinishBegun() || namedAfterInit) {
      return null;
    }
    namedAfterInit = true;
    try {
      if (rank.binding() instanceof Mpj) {
        synchronized (this) {
          return trace.name(rank.identity()) ? trace : null;
        }
      }
      trace.discard();
      if (rank.identity().rank() == 0) {
        Log.warn("CODA_TRACE sees the messages of MPJ Express only, so nothing is logged.");
      }
    } catch (ReflectiveOperationException hidden) {
      // A rank that cannot tell its number fails at the end, and says so then.
      trace.discard();
    }
    return null;
  }

  /** Gives the trace its file if the program has not called {@code Init}. */
  synchronized void nameIfAlone() {
    if (trace.header() == null && !rank.hasMpiStarted() && !rank.isMpiStarting()) {
      trace.name(rank.aloneInDirectory());
    }
  }

  /** The program posts a receive whose tag only its status will tell. */
  public void receivesAnyTag() {
    if (rank.binding() instanceof Mpj device && device.losesTags()) {
      trace.refuse(
          "this build of libnativempjdev does not tell the tag of a receive with ANY_TAG. Rebuild"
              + " it as docs/running.md shows.");
    }
  }

  /** Called now and then. A program that sees MPJ may yet learn its rank. */
  void tend() {
    trace.endDeadThreads();
    if (rank.binding() == null && rank.measurement().recorders().anyRecorded()) {
      nameIfAlone();
    }
  }

  /** Saves the trace as the JVM ends. */
  void flush() {
    if (rank.measurement().recorders().anyRecorded()) {
      nameIfAlone();
    }
    trace.endDeadThreads();
    trace.flush();
  }

  /** On the thread that ends the measurement. */
  void beforeFinalization() {
    nameIfAlone();
    trace.finishes(rank.hasMpiStarted());
  }

  void afterFinalization() {
    trace.end();
    String summary = trace.summary();
    if (summary != null && rank.measurement().settings().get(Setting.SUMMARY)) {
      Log.info(summary);
    }
  }
}
