package io.codaprof.internal.predict.replay;

import io.codaprof.internal.chains.Chains;
import io.codaprof.internal.profile.CallPaths;
import java.io.IOException;

/** The clock of one thread or task. Whatever moves it is charged to a call path. */
final class Timeline {
  /** For the time in which a task has not begun, or a thread is in no region. */
  static final int NO_PATH = -1;

  /** A time, and the chain that leads to it and is just as long. */
  record Moment(double time, long chain) {}

  final RankTotals totals;
  private final int owner;
  private final Chains chains;
  private long chain = Chains.EMPTY;
  double clock;

  /** The call path of the latest MPI call. */
  int call = CallPaths.ROOT;

  /** The owner is the number by which the chains know the totals. */
  Timeline(int owner, RankTotals totals, Chains chains) {
    this.owner = owner;
    this.totals = totals;
    this.chains = chains;
  }

  Moment now() {
    return new Moment(clock, chain);
  }

  void enter(int path) {
    call = path;
    totals.of(path).visits++;
  }

  void spend(int path, double seconds) throws IOException {
    if (seconds > 0) {
      clock += seconds;
      totals.of(path).time += seconds;
      chain = chains.extend(chain, owner, path, seconds);
    }
  }

  void spendUntil(int path, double time) throws IOException {
    spend(path, time - clock);
    clock = time;
  }

  /** Lets time pass outside all regions. Only the critical path counts it. */
  void idle(double seconds) throws IOException {
    if (seconds > 0) {
      clock += seconds;
      chain = chains.extend(chain, owner, CallPaths.ROOT, seconds);
    }
  }

  /** Waits for a moment of another thread, unless that has passed. */
  void waitUntil(Moment cause, int path) {
    if (cause.time > clock) {
      if (path != NO_PATH) {
        totals.of(path).time += cause.time - clock;
      }
      chain = cause.chain;
      clock = cause.time;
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
      chain = chains.extend(cause.chain, owner, call, time - cause.time);
      clock = time;
    }
  }
}
