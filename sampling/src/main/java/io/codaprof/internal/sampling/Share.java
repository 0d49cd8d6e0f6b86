package io.codaprof.internal.sampling;

import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.record.TreeReading;

/**
 * What one inferred or measured node gets of the time and of the estimates, without its callees.
 */
final class Share {
  long stacks;
  double activeNanos;
  double blockedNanos;
  double waitingNanos;
  double interpretedNanos;
  double causedPauseNanos;
  double allocatedBytes;

  double nanos() {
    return activeNanos + blockedNanos + waitingNanos;
  }

  void add(Share other) {
    stacks += other.stacks;
    activeNanos += other.activeNanos;
    blockedNanos += other.blockedNanos;
    waitingNanos += other.waitingNanos;
    interpretedNanos += other.interpretedNanos;
    causedPauseNanos += other.causedPauseNanos;
    allocatedBytes += other.allocatedBytes;
  }

  void scaleTime(double factor) {
    activeNanos *= factor;
    blockedNanos *= factor;
    waitingNanos *= factor;
    interpretedNanos *= factor;
  }

  /** The active time divides into these two parts, and the lack of a core. */
  void store(TreeReading tree, int node, double onCpu, double inPauses) {
    put(tree, node, Inferred.SAMPLES, (double) stacks);
    put(tree, node, Inferred.CPU_TIME, activeNanos * onCpu / 1e9);
    put(tree, node, Inferred.GC_TIME, activeNanos * inPauses / 1e9);
    put(tree, node, Inferred.RUNNABLE_TIME, activeNanos * (1 - onCpu - inPauses) / 1e9);
    put(tree, node, Inferred.BLOCKED_TIME, blockedNanos / 1e9);
    put(tree, node, Inferred.WAITING_TIME, waitingNanos / 1e9);
    put(tree, node, Inferred.INTERPRETED_TIME, interpretedNanos / 1e9);
    put(tree, node, Inferred.GC_CAUSED, causedPauseNanos / 1e9);
    put(tree, node, Inferred.ALLOCATED, allocatedBytes);
  }

  private static void put(TreeReading tree, int node, MetricDef metric, double value) {
    if (value > 1e-12) {
      tree.setEstimate(
          MetricDef.indexOf(Inferred.METRICS, metric.name()),
          node,
          metric.kind() == MetricDef.Kind.LONG_SUM
              ? Math.round(value)
              : Double.doubleToRawLongBits(value));
    }
  }
}
