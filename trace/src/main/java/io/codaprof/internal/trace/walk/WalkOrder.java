package io.codaprof.internal.trace.walk;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a walk. The rank with the earliest event goes next, unless its cause has yet to come.
 */
final class WalkOrder {
  final TraceVisitor visitor;
  final OpenCollectives collectives = new OpenCollectives(this);

  /** By rank: whether it has no more events. */
  final boolean[] over;

  long messages;
  long unmatched;
  long shifted;
  long largestShift;
  long latest;
  private final @Nullable RankWalk[] ranks;
  private final PriorityQueue<RankWalk> ready = new PriorityQueue<>();
  private final Set<RankWalk> blocked = new LinkedHashSet<>();

  WalkOrder(int size, TraceVisitor visitor) {
    this.visitor = visitor;
    ranks = new RankWalk[size];
    over = new boolean[size];
    Arrays.fill(over, true);
  }

  void add(RankWalk rank) {
    if (rank.hasMore()) {
      ranks[rank.rank] = rank;
      over[rank.rank] = false;
      ready.add(rank);
    }
  }

  /** Null if it has no more events. */
  @Nullable RankWalk rank(int rank) {
    return ranks[rank];
  }

  void wake(RankWalk rank) {
    if (!blocked.isEmpty() && blocked.remove(rank)) {
      ready.add(rank);
    }
  }

  void run() throws IOException {
    while (!ready.isEmpty() || !blocked.isEmpty()) {
      // If all wait for each other, the logs lack what the earliest of them needs.
      boolean stuck = ready.isEmpty();
      RankWalk rank = stuck ? Collections.min(blocked) : ready.remove();
      if (stuck) {
        blocked.remove(rank);
      }
      boolean moved = rank.step(stuck);
      while (moved && rank.hasMore() && isFirst(rank)) {
        moved = rank.step(false);
      }
      if (!moved) {
        blocked.add(rank);
      } else if (rank.hasMore()) {
        ready.add(rank);
      } else {
        finish(rank);
      }
    }
  }

  private boolean isFirst(RankWalk rank) {
    RankWalk other = ready.peek();
    return other == null || rank.compareTo(other) < 0;
  }

  private void finish(RankWalk rank) throws IOException {
    over[rank.rank] = true;
    ranks[rank.rank] = null;
    ready.addAll(blocked);
    blocked.clear();
    collectives.closeDone();
  }
}
