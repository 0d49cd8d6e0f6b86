package io.codaprof.internal.predict.replay;

import io.codaprof.internal.predict.network.Network;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.TraceEvent;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * The outcome of a replay.
 *
 * @param seconds from the end of {@code MPI.Init} until the last rank reaches {@code MPI.Finalize}
 * @param events how many the logs hold
 * @param network as the replay has left it
 * @param tracedSeconds what the same span took in the traced run, or NaN for logs of format 1
 * @param assumptions whole sentences on what the replay took pools and cores to be
 */
public record Prediction(
    double seconds,
    long events,
    List<Rank> ranks,
    Network network,
    double tracedSeconds,
    List<String> assumptions) {
  /**
   * One rank.
   *
   * @param ledger that of the thread that called {@code MPI.Init}, which adds up to the prediction
   * @param workNanos the CPU time in its log outside MPI, before any scaling
   * @param end its work on other threads is that which the prediction does not wait for
   * @param otherThreads the sum of all other threads and of all tasks
   */
  public record Rank(
      CallPaths paths,
      BitSet pathsLeftOut,
      RankTotals ledger,
      long workNanos,
      TraceEvent.End end,
      RankTotals otherThreads,
      Map<Amount, Double> amounts) {
    public double seconds(Amount amount) {
      return amounts.getOrDefault(amount, 0.0);
    }
  }
}
