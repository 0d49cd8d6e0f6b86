package io.codaprof.internal.sampling;

import io.codaprof.internal.record.Node;

/**
 * All that sampling knows of one measured node of one thread. Guarded by its {@link
 * ThreadEstimates}.
 */
final class NodeEstimates {
  final Node node;
  final StackBranch root = new StackBranch(null);

  // By the ticker: each tick stands for the time since the one before.
  int ticks;
  long activeNanos;
  long blockedNanos;
  long waitingNanos;

  /** The part of the active time on a core. */
  long cpuNanos;

  /** The part of the active time in collections. */
  long pauseNanos;

  long allocatedBytes;

  NodeEstimates(Node node) {
    this.node = node;
  }

  double tickedNanos() {
    return (double) activeNanos + blockedNanos + waitingNanos;
  }
}
