package io.codaprof.internal.sampling;

import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.record.Node;
import org.jspecify.annotations.Nullable;

/** One thread between two ticks. Several ranks may share it. Only for the ticker. */
final class TickedThread {
  enum State {
    ACTIVE,
    BLOCKED,
    WAITING
  }

  final ThreadRef thread;

  /** The last tick that found it alive. */
  long round;

  /** The rank that it serves at present, and where. */
  ThreadEstimates estimates;

  RankEstimator rank;
  Node node;

  State state = State.ACTIVE;
  boolean waitsInNativeCode;

  /** Negative until they are read. */
  long cpuNanos = -1;

  long allocatedBytes = -1;

  /** CPU time that a tick found while the thread was off the CPU, and so belongs to other nodes. */
  long carriedCpuNanos;

  long cpuSinceDrain;
  long bytesSincePause;

  /** Where its last stack ended, which holds for as long as it does not run. */
  @Nullable StackBranch lastLook;

  TickedThread(ThreadRef thread, ThreadEstimates estimates, RankEstimator rank, Node node) {
    this.thread = thread;
    this.estimates = estimates;
    this.rank = rank;
    this.node = node;
  }
}
