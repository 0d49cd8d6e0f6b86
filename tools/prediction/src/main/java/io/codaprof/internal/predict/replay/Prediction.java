package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.network.Network;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.TraceEvent;
import java.util.List;

/**
 * The outcome of a replay.
 *
 * @param seconds from the end of {@code MPI.Init} until the last rank reaches {@code MPI.Finalize}
 * @param events how many the logs hold
 * @param network as the replay has left it
 */
public record Prediction(double seconds, long events, List<Rank> ranks, Network network) {
  /**
   * One rank, whose times add up to the prediction's.
   *
   * @param workNanos the CPU time in its log, before any scaling
   */
  public record Rank(CallPaths paths, RankTotals ledger, long workNanos, TraceEvent.End end) {}
}
