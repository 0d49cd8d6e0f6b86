package io.codaprof.internal.predict.replay;

import io.codaprof.internal.chains.Chains;
import io.codaprof.internal.predict.machine.Processors;
import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.trace.TraceEvent;
import java.io.IOException;
import java.util.Arrays;

/** The clock of one rank. Whatever moves it is charged to a call path. */
final class Timeline {
  /** A time, and the chain that leads to it and is just as long. */
  record Moment(double time, long chain) {}

  final RankTotals totals = new RankTotals();
  private final int rank;
  private final CallPaths paths;
  private final Processors processors;
  private final Chains chains;
  private double[] speeds = {};
  private long chain = Chains.EMPTY;
  double clock;
  long workNanos;

  /** The call path of the latest MPI call. */
  int call = CallPaths.ROOT;

  Timeline(int rank, CallPaths paths, Processors processors, Chains chains) {
    this.rank = rank;
    this.paths = paths;
    this.processors = processors;
    this.chains = chains;
  }

  Moment now() {
    return new Moment(clock, chain);
  }

  void work(TraceEvent.Work work) throws IOException {
    workNanos += work.nanos();
    totals.of(work.path()).visits += work.visits();
    spend(work.path(), work.nanos() / 1e9 / speedOf(work.path()));
  }

  void enter(int path) {
    call = path;
    totals.of(path).visits++;
  }

  void spend(int path, double seconds) throws IOException {
    if (seconds > 0) {
      clock += seconds;
      totals.of(path).time += seconds;
      chain = chains.extend(chain, rank, path, seconds);
    }
  }

  /**
   * Stays in the present call until a time, unless that has passed.
   *
   * @param cause the moment, on any rank, from which only the network led to that time
   * @param partnerBegan until when staying counts as waiting
   */
  void stayUntil(double time, Moment cause, double partnerBegan) throws IOException {
    if (time > clock) {
      RankTotals.Entry entry = totals.of(call);
      entry.time += time - clock;
      entry.waiting += Math.max(0, Math.min(time, partnerBegan) - clock);
      chain = chains.extend(cause.chain, rank, call, time - cause.time);
      clock = time;
    }
  }

  private double speedOf(int path) {
    if (path >= speeds.length) {
      speeds = Arrays.copyOf(speeds, Math.max(path + 1, 2 * speeds.length));
    }
    for (int up = path; speeds[path] == 0 && up != CallPaths.ROOT; up = paths.parent(up)) {
      speeds[path] = processors.speedIn(paths.region(up)).orElse(speeds[paths.parent(up)]);
    }
    if (speeds[path] == 0) {
      speeds[path] = processors.speed();
    }
    return speeds[path];
  }
}
