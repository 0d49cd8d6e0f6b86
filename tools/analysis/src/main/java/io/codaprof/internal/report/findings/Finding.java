package io.codaprof.internal.report.findings;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Location;
import io.codaprof.internal.analysis.Instance;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that a reader should know, in sentences, with the place to look at.
 *
 * @param seconds the time that it accounts for, summed over the threads that lose it; NaN if it is
 *     about another metric
 * @param gain an estimate of the wall time that the run could save, by which findings are ranked
 * @param worst where the trace shows it best
 */
public record Finding(
    Kind kind,
    Wording wording,
    Optional<CallPath> path,
    List<Location> locations,
    double seconds,
    double gain,
    Optional<Instance> worst) {
  /** The names are part of the JSON format, in lower case. */
  public enum Kind {
    COSTLIEST_REGION,
    GC,
    LOCK_CONTENTION,
    SERIALIZATION,
    CHILD_PROCESS,
    JIT,
    TINY_MESSAGES,
    SMALL_IO,
    SLEEP,
    THREAD_STARTS,
    JDK_CALLS,
    BUSY_MASTER,
    SLOW_WORKER,
    SERIAL_SECTION,
    SERIAL_IO,
    SLOW_NODE,
    SLOW_RANK,
    PIPELINE,
    TOO_MANY_THREADS,
    WAIT_CAUSE,
    RANK_IMBALANCE,
    THREAD_IMBALANCE,
    IDLE_WORKERS,
    WAITING,
    WAIT_STATE,
    STARTUP,
    TRAP,
    OUTLIER,
    /** A limit of the measurement or the file. */
    CAVEAT;

    boolean comparesRanks() {
      return switch (this) {
        case SERIAL_IO, SLOW_NODE, SLOW_RANK, PIPELINE, WAIT_CAUSE, RANK_IMBALANCE, OUTLIER -> true;
        default -> false;
      };
    }
  }

  Finding(
      Kind kind,
      Wording wording,
      Optional<CallPath> path,
      List<Location> locations,
      double seconds,
      double gain) {
    this(kind, wording, path, locations, seconds, gain, Optional.empty());
  }

  Finding(Kind kind, Wording wording, double seconds, double gain) {
    this(kind, wording, Optional.empty(), List.of(), seconds, gain);
  }

  Finding(Kind kind, Wording wording, CallPath path, double seconds, double gain) {
    this(kind, wording, Optional.of(path), List.of(), seconds, gain);
  }

  public String text() {
    return wording.text();
  }

  Finding followedBy(Wording more) {
    return new Finding(kind, wording.followedBy(more), path, locations, seconds, gain, worst);
  }

  /** Each finding is made once. A record's own comparison is slow to link in a cold JVM. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  static Finding caveat(String text) {
    return new Finding(Kind.CAVEAT, Wording.of(text), 0, 0);
  }
}
