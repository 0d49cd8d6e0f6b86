package io.codaprof.internal.meter;

import io.codaprof.internal.ThreadRef;
import io.codaprof.internal.record.Node;
import io.codaprof.internal.record.Recorders;
import io.codaprof.internal.record.RegionTable;
import org.jspecify.annotations.Nullable;

/**
 * Reads one thread's CPU clock: at every boundary if it is logged, and else at the outermost ones.
 */
final class CpuReadings {
  final RankMeters rank;
  final UnloggedThread unlogged;

  /** Set while this thread is logged. Owner only. */
  @Nullable BlockClock clock;

  CpuReadings(RankMeters rank, ThreadRef current) {
    this.rank = rank;
    this.unlogged = sharedByRanks(current);
  }

  private static UnloggedThread sharedByRanks(ThreadRef current) {
    for (Recorders each : Recorders.ofAllRanks()) {
      CpuReadings sibling = CombinedMeter.cpuOf(each.find(current.id));
      if (sibling != null) {
        return sibling.unlogged;
      }
    }
    return new UnloggedThread(current);
  }

  void beforeEnter(Node node) {
    beforeLeave(node);
    if (clock != null) {
      clock.visit(node);
    }
  }

  void beforeLeave(Node node) {
    if (clock != null) {
      clock.tick();
    } else if (node.parent == 0 || node.region == RegionTable.ASYNC) {
      unlogged.serves(rank);
    }
  }

  /** Time passes in this node from now on. Reading the events was no work of the program. */
  void afterBoundary(int node) {
    if (clock != null) {
      clock.charged = node;
      if (!rank.metrics.isEmpty()) {
        clock.skip();
      }
    }
  }
}
