package io.codaprof.internal.sampling;

import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stacks that ended in one place at or below a measured node. Guarded by its {@link
 * ThreadEstimates}.
 */
final class StackBranch {
  /** Null for the measured node itself. */
  final @Nullable RegionDef region;

  final List<StackBranch> branches = new ArrayList<>(0);

  /** Of both the native sampler and the ticker. */
  long stacks;

  // By the native sampler.
  long cpuNanos;
  long interpretedNanos;
  long allocatedBytes;
  long causedPauseNanos;

  // By the stacks that the ticker took: how long each stood for, by the thread's state.
  long runningLookNanos;
  long blockedLookNanos;
  long waitingLookNanos;

  StackBranch(@Nullable RegionDef region) {
    this.region = region;
  }

  @Nullable StackBranch find(String name) {
    for (int i = 0; i < branches.size(); i++) {
      RegionDef own = branches.get(i).region;
      if (own != null && own.name().equals(name)) {
        return branches.get(i);
      }
    }
    return null;
  }
}
