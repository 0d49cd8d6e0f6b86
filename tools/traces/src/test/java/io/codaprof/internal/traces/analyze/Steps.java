package io.codaprof.internal.traces.analyze;

import io.codaprof.internal.trace.Trace;
import io.codaprof.internal.trace.TraceEvent.Operation;
import io.codaprof.internal.trace.synthetic.SyntheticThread;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * A simulated program. In each step all ranks run {@code prepare} and {@code solve}, and
 * communicate. A call returns {@link #LATENCY} after the last partner that it needs has begun.
 */
final class Steps {
  static final long LATENCY = 1000;

  enum Pattern {
    HALO,
    PIPELINE,
    BARRIER,
    ALLREDUCE,
    BROADCAST,
    REDUCE,
    SCAN
  }

  @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
  private record Step(Pattern pattern, long[] prepare, long solve, long[] returns) {}

  final int ranks;
  final long[] clocks;

  /** By the simulation's own count, without that at the end. */
  final long[] waiting;

  private final List<Step> steps = new ArrayList<>();

  Steps(int ranks) {
    this.ranks = ranks;
    clocks = new long[ranks];
    waiting = new long[ranks];
  }

  Steps add(Pattern pattern, IntToLongFunction prepareOfRank, long solve) {
    long[] prepare = new long[ranks];
    Arrays.setAll(prepare, prepareOfRank);
    long[] returns = new long[ranks];
    long[] arrives = new long[ranks];
    Arrays.setAll(arrives, rank -> clocks[rank] + prepare[rank] + solve);
    for (int rank = 0; rank < ranks; rank++) {
      long own = pattern == Pattern.PIPELINE ? clocks[rank] : arrives[rank];
      long partner =
          switch (pattern) {
            case HALO -> Math.max(arrives[(rank + 1) % ranks], arrives[(rank + ranks - 1) % ranks]);
            case PIPELINE -> rank == 0 ? 0 : clocks[rank - 1];
            case BROADCAST -> arrives[0];
            case REDUCE -> rank == 0 ? Arrays.stream(arrives).max().orElseThrow() : 0;
            case SCAN -> Arrays.stream(arrives, 0, rank + 1).max().orElseThrow();
            default -> Arrays.stream(arrives).max().orElseThrow();
          };
      waiting[rank] += Math.max(0, partner - own);
      returns[rank] = Math.max(own, partner) + LATENCY;
      clocks[rank] = returns[rank] + (pattern == Pattern.PIPELINE ? prepare[rank] + solve : 0);
    }
    steps.add(new Step(pattern, prepare, solve, returns));
    return this;
  }

  long end() {
    return Arrays.stream(clocks).max().orElseThrow();
  }

  Trace write(Path directory) throws IOException {
    return SyntheticThread.trace(
        directory,
        ranks,
        thread -> {
          thread.enter("main");
          for (Step step : steps) {
            play(thread, step);
          }
        });
  }

  private void play(SyntheticThread t, Step step) {
    int rank = t.rank();
    long until = step.returns[rank];
    if (step.pattern == Pattern.PIPELINE && rank == 0) {
      t.work("read", until - t.now());
    } else if (step.pattern == Pattern.PIPELINE) {
      t.receive(rank - 1, 2, 8, until);
    }
    t.work("prepare", step.prepare[rank]).work("solve", step.solve);
    int left = (rank + ranks - 1) % ranks;
    int right = (rank + 1) % ranks;
    switch (step.pattern) {
      case HALO ->
          t.await(
              until,
              t.irecv(left, 0, 8),
              t.irecvAny(right, 1, 8),
              t.isend(right, 0, 8),
              t.isend(left, 1, 8));
      case PIPELINE -> {
        if (right > 0) {
          t.send(right, 2, 8, t.now());
        }
      }
      case BARRIER -> t.barrier(until);
      default -> t.collective(Operation.valueOf(step.pattern.name()), 0, 8, until);
    }
  }
}
