package io.codaprof.internal.report;

import io.codaprof.analysis.LocationGroup;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Processes;
import java.util.Map;

/**
 * How one process used the whole run, in seconds. What the file cannot tell is NaN. For a sum of
 * ranks, {@code wall} and {@code split} are means, while threads and their work are totals.
 *
 * @param wall the time of its initial thread
 * @param startup the part of that which is start-up
 * @param heldUp the part of that in MPI or waiting
 * @param split the time of all its threads
 * @param withoutCore the part of their computation in which, by the samples, they waited for a core
 * @param dispatchers the other threads that spent most of the run in MPI
 * @param workerTime the computation and I/O of all threads but the initial one
 */
public record RankLoad(
    LocationGroup group,
    long threads,
    double wall,
    double startup,
    double heldUp,
    Map<Activity, Double> split,
    double withoutCore,
    long dispatchers,
    double workerTime,
    double availableCores) {

  /** How many ranks it stands for. */
  public int processes() {
    return Processes.held(group);
  }

  public double time(Activity activity) {
    return split.getOrDefault(activity, 0.0);
  }

  /** The time of all its threads. */
  public double totalTime() {
    double sum = 0;
    for (double time : split.values()) {
      sum += time;
    }
    return sum;
  }

  /** How many threads were computing or waited for a core to do so, on average after start-up. */
  public double wantedCores() {
    return time(Activity.COMPUTATION) / running();
  }

  /** How many of those had a core. Without samples, this is an upper bound. */
  public double busyCores() {
    double busy = Math.max(0, time(Activity.COMPUTATION) - withoutCore) / running();
    return busy > availableCores ? availableCores : busy;
  }

  /** How long MPI can have held the rank up. Its threads may be in MPI at the same time. */
  public double heldUpInMpi() {
    double all = time(Activity.MPI);
    return Double.isNaN(heldUp) ? all * processes() / threads : Math.min(all, heldUp);
  }

  public long workers() {
    return Math.max(0, threads - processes() - dispatchers);
  }

  /** The wall time without start-up. */
  public double running() {
    return wall - startup;
  }
}
