package io.codaprof.internal.sampling;

import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.profile.TimeClass;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.RegionTable;
import io.codaprof.internal.record.TreeReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Divides the own time of each measured node of one thread among what sampling has found there.
 *
 * <p>A sample stands for its CPU time, stretched by how long the thread was ready to run for each
 * unit of that. Time off the CPU is known from the ticks, and its stacks only say where. Nothing is
 * extrapolated: what no stack accounts for stays with the measured node.
 */
final class Graft {
  /** From this many on, the ticks in a node or a thread speak for it. */
  static final int ENOUGH_TICKS = 20;

  private static final int ENOUGH_ALLOCATION_SAMPLES = 8;

  /** A branch with less than this part of the thread's time, allocation and pauses is folded. */
  private static final double THIN = 0.005;

  /** Below the first level, a method needs this many stacks. */
  private static final int STACKS_TO_NEST = 3;

  /** CubeLib reads no deeper trees than 300. */
  private static final int DEEPEST_PATH = 294;

  private static final class Part {
    final @Nullable RegionDef region;
    final Share own = new Share();
    final Share all = new Share();
    final List<Part> parts = new ArrayList<>();

    Part(@Nullable RegionDef region) {
      this.region = region;
    }
  }

  /** What branches hold, before any scaling. */
  private static final class BranchSums {
    double cpuNanos;
    double blockedNanos;
    double waitingNanos;
    double allocatedBytes;
    double causedPauseNanos;

    void add(StackBranch branch) {
      cpuNanos += branch.cpuNanos;
      blockedNanos += branch.blockedLookNanos;
      waitingNanos += branch.waitingLookNanos;
      allocatedBytes += branch.allocatedBytes;
      causedPauseNanos += branch.causedPauseNanos;
      for (StackBranch each : branch.branches) {
        add(each);
      }
    }
  }

  private final TreeReading tree;
  private final RegionTable regions;
  private final ThreadEstimates thread;
  private final double threadStretch;
  private final long intervalNanos;

  /** What a sampled byte stands for, or 0 if the samples are too few and the ticks must do. */
  private final double bytesPerSampledByte;

  private final BranchSums whole = new BranchSums();
  private double threadNanos;

  // Of the node at hand.
  private boolean measured;
  private double stretch;
  private double perBlockedLook;
  private double perWaitingLook;
  private double onCpu;
  private double inPauses;

  Graft(TreeReading tree, RegionTable regions, ThreadEstimates thread, JvmSampler sampler) {
    intervalNanos = sampler.intervalNanos;
    this.tree = tree;
    this.regions = regions;
    this.thread = thread;
    threadStretch = stretch(thread.ticks, thread.activeNanos, thread.cpuNanos, sampler.stretch());
    // The ticks miss what a thread allocated before it had a recorder, or just before its end.
    bytesPerSampledByte =
        thread.allocationSamples < ENOUGH_ALLOCATION_SAMPLES
            ? 0
            : thread.allocatedBytes < thread.sampledBytes / 2
                ? 1
                : (double) thread.allocatedBytes / thread.sampledBytes;
  }

  /** Outside its regions, a thread other than the initial one has no time but what is inferred. */
  void run(boolean initial) {
    CountedTime.addTo(tree, thread, initial);
    List<NodeEstimates> nodes = new ArrayList<>();
    for (NodeEstimates node : thread.nodes.values()) {
      if (tree.has(node.node)) {
        nodes.add(node);
        threadNanos += node.node.id == 0 && !initial ? 0 : tree.ownNanos(node.node.id);
        whole.add(node.root);
      }
    }
    threadNanos = Math.max(threadNanos, whole.cpuNanos);
    for (NodeEstimates node : nodes) {
      measured = node.node.id != 0 || initial;
      divide(node);
    }
  }

  private void divide(NodeEstimates node) {
    int id = node.node.id;
    double ticked = node.tickedNanos();
    double own = measured ? tree.ownNanos(id) : Double.POSITIVE_INFINITY;
    double fit =
        measured && ticked > 0 && (node.ticks >= ENOUGH_TICKS || ticked > own) ? own / ticked : 1;
    BranchSums looks = new BranchSums();
    looks.add(node.root);
    perBlockedLook = looks.blockedNanos == 0 ? 0 : fit * node.blockedNanos / looks.blockedNanos;
    perWaitingLook = looks.waitingNanos == 0 ? 0 : fit * node.waitingNanos / looks.waitingNanos;
    boolean enough =
        node.cpuNanos > 0 && (double) node.ticks * node.activeNanos >= ENOUGH_TICKS * ticked;
    stretch = enough ? (double) node.activeNanos / node.cpuNanos : threadStretch;
    boolean byTicks = node.activeNanos > 0 && (measured || enough);
    onCpu = byTicks ? (double) node.cpuNanos / node.activeNanos : 1 / stretch;
    inPauses = byTicks ? (double) node.pauseNanos / node.activeNanos : 0;

    Part root = grow(node.root);
    if (root.all.nanos() > own) {
      scale(root, own / root.all.nanos());
    }
    int depth = 1;
    for (Node each = node.node; each.id != 0; each = each.caller()) {
      depth++;
    }
    Share inferred = new Share();
    attach(root, id, depth, true, inferred);

    Share rest = root.own;
    if (bytesPerSampledByte == 0) {
      rest.allocatedBytes = node.allocatedBytes;
    }
    if (measured) {
      rest.activeNanos = Math.max(rest.activeNanos, fit * node.activeNanos - inferred.activeNanos);
      rest.blockedNanos = Math.max(0, fit * node.blockedNanos - inferred.blockedNanos);
      rest.waitingNanos = Math.max(0, fit * node.waitingNanos - inferred.waitingNanos);
    }
    double room = measured ? Math.max(0, own - inferred.nanos()) : 0;
    if (rest.nanos() > room) {
      rest.scaleTime(room / rest.nanos());
    }
    rest.store(tree, id, onCpu, inPauses);
  }

  private Part grow(StackBranch branch) {
    Part part = new Part(branch.region);
    part.own.stacks = branch.stacks;
    part.own.activeNanos = branch.cpuNanos * stretch + (double) runningNanos(branch);
    part.own.interpretedNanos = branch.interpretedNanos * stretch;
    part.own.blockedNanos = branch.blockedLookNanos * perBlockedLook;
    part.own.waitingNanos = branch.waitingLookNanos * perWaitingLook;
    part.own.allocatedBytes = branch.allocatedBytes * bytesPerSampledByte;
    part.own.causedPauseNanos = branch.causedPauseNanos;
    part.all.add(part.own);
    for (StackBranch each : branch.branches) {
      Part below = grow(each);
      part.parts.add(below);
      part.all.add(below.all);
    }
    return part;
  }

  /** A look may stand for a long time, so one or two are not believed for more than their ticks. */
  private long runningNanos(StackBranch branch) {
    return branch.stacks < STACKS_TO_NEST
        ? Math.min(branch.runningLookNanos, branch.stacks * intervalNanos)
        : branch.runningLookNanos;
  }

  private static void scale(Part part, double factor) {
    part.own.scaleTime(factor);
    part.all.scaleTime(factor);
    for (Part each : part.parts) {
      scale(each, factor);
    }
  }

  /** Adds the parts below this one that are worth a node, and gives the others' values to it. */
  private void attach(Part part, int id, int depth, boolean firstLevel, Share attached) {
    for (Part each : part.parts) {
      RegionDef region = Objects.requireNonNull(each.region);
      int regionId = depth < DEEPEST_PATH && isWorthANode(each, firstLevel) ? define(region) : -1;
      if (regionId < 0 || RegionTable.isStandIn(regionId)) {
        part.own.add(each.all);
        continue;
      }
      // Rounded down, so that the parts never exceed their whole.
      long nanos = (long) each.all.nanos();
      int node =
          tree.addInferred(
              id, regionId, firstLevel && !measured ? nanos : Math.min(nanos, tree.ownNanos(id)));
      attach(each, node, depth + 1, false, new Share());
      each.own.store(tree, node, onCpu, inPauses);
      attached.add(each.all);
    }
  }

  /** Causes and MPI calls are few, and must keep their class when memory is used up. */
  private int define(RegionDef region) {
    return TimeClass.of(region) == TimeClass.COMPUTATION
        ? regions.defineIfRoom(region)
        : regions.define(region);
  }

  private boolean isWorthANode(Part part, boolean firstLevel) {
    Share all = part.all;
    boolean takesTime =
        all.nanos() >= THIN * threadNanos
            && all.stacks >= (firstLevel || hasCause(part) ? 1 : STACKS_TO_NEST);
    boolean allocates =
        all.allocatedBytes > 0
            && all.allocatedBytes >= 10 * THIN * whole.allocatedBytes * bytesPerSampledByte;
    return takesTime
        || allocates
        || (all.causedPauseNanos > 0 && all.causedPauseNanos >= 10 * THIN * whole.causedPauseNanos);
  }

  /** Folding such a part would turn waiting or MPI into work. */
  private static boolean hasCause(Part part) {
    boolean found = part.region != null && TimeClass.of(part.region) != TimeClass.COMPUTATION;
    for (Part each : part.parts) {
      found |= hasCause(each);
    }
    return found;
  }

  private static double stretch(int ticks, long activeNanos, long cpuNanos, double otherwise) {
    return ticks >= ENOUGH_TICKS && cpuNanos > 0 ? (double) activeNanos / cpuNanos : otherwise;
  }
}
