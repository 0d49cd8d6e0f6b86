package io.codaprof.internal.sampling;

import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that sampling knows of one thread on one rank. Its monitor guards that. */
final class ThreadEstimates {
  /** A branch or a node's estimates, with the frozen copy. */
  private static final long BYTES_EACH = 640;

  final Recorder recorder;
  final Map<Node, NodeEstimates> nodes = new HashMap<>(4);

  // By the ticker, over all nodes.
  int ticks;
  long activeNanos;
  long cpuNanos;
  long allocatedBytes;

  // By the native sampler, with what Coda itself allocated.
  int allocationSamples;
  long sampledBytes;

  /** Whether the thread has ended, so that the ticker passes it over. Only for the ticker. */
  boolean ended;

  /** Only for the ticker. */
  @Nullable TickedThread ticked;

  private ThreadEstimates(Recorder recorder) {
    this.recorder = recorder;
  }

  static ThreadEstimates of(Recorder recorder) {
    if (recorder.estimates instanceof ThreadEstimates known) {
      return known;
    }
    synchronized (ThreadEstimates.class) {
      if (recorder.estimates == null) {
        recorder.estimates = new ThreadEstimates(recorder);
      }
      return (ThreadEstimates) Objects.requireNonNull(recorder.estimates);
    }
  }

  /** Null if measurement memory is used up. */
  @Nullable NodeEstimates of(Node node) {
    NodeEstimates known = nodes.get(node);
    if (known == null && recorder.tryTake(BYTES_EACH, true)) {
      known = new NodeEstimates(node);
      nodes.put(node, known);
    }
    return known;
  }

  /** Where the chain ends, or as far along it as measurement memory allows. */
  StackBranch endOf(NodeEstimates node, Chain chain) {
    StackBranch at = node.root;
    for (MethodFrame frame : chain.methods) {
      StackBranch next = at.find(frame.name);
      at = next != null ? next : add(at, Inferred.method(frame.name, frame.file()));
    }
    if (chain.mpiCall != null) {
      at = child(at, Inferred.mpiCall("MPI_" + chain.mpiCall.method));
    }
    return chain.cause == null ? at : child(at, chain.cause.region());
  }

  private StackBranch child(StackBranch parent, RegionDef region) {
    StackBranch known = parent.find(region.name());
    return known != null ? known : add(parent, region);
  }

  private StackBranch add(StackBranch parent, RegionDef region) {
    if (!recorder.tryTake(
        BYTES_EACH + 4L * region.name().length(), TimeClass.of(region) != TimeClass.COMPUTATION)) {
      return parent;
    }
    StackBranch branch = new StackBranch(region);
    parent.branches.add(branch);
    return branch;
  }
}
