package io.codaprof.internal.position;

import io.codaprof.internal.snapshot.ThreadPosition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Finds ranks that only each other could release. Snapshots are taken at different times, so it
 * looks only at ranks that were all waiting through one and the same stretch.
 */
final class WaitCycles {
  /** Longer than a message that no snapshot lists stays on its way. */
  private static final long STRETCH_MILLIS = 1000;

  /** Allows for the clocks of different nodes. */
  private static final long STRETCH_ACROSS_NODES_MILLIS = 5000;

  private static final int MOST_MOMENTS = 16;

  private record Waiter(RankState state, long since, List<WaitGraph.Need> needs) {}

  private final List<Waiter> waiters = new ArrayList<>();
  private final long stretch;

  WaitCycles(Collection<RankState> states, WaitGraph graph) {
    for (RankState state : states) {
      List<WaitGraph.Need> needs = new ArrayList<>();
      long shortest = Long.MAX_VALUE;
      for (ThreadPosition thread : state.position().threads()) {
        if (thread.blocked()) {
          shortest = Math.min(shortest, thread.millis());
          thread
              .awaited()
              .forEach(operation -> needs.add(graph.need(state.rank(), thread, operation)));
        }
      }
      if (!needs.isEmpty() && needs.stream().noneMatch(WaitGraph.Need::mayEnd)) {
        waiters.add(new Waiter(state, state.takenAtMillis() - shortest, needs));
      }
    }
    boolean oneClock = waiters.stream().map(each -> each.state.node()).distinct().count() <= 1;
    stretch = oneClock ? STRETCH_MILLIS : STRETCH_ACROSS_NODES_MILLIS;
  }

  /** Cycles in which each rank waits for the next, among the ranks that pass the test. */
  List<List<Integer>> among(Predicate<RankState> test) {
    List<Waiter> candidates = waiters.stream().filter(each -> test.test(each.state)).toList();
    long[] moments =
        candidates.stream()
            .mapToLong(each -> each.state.takenAtMillis())
            .sorted()
            .distinct()
            .toArray();
    Map<Integer, Waiter> most = Map.of();
    for (int i = 0; i < moments.length; i += moments.length / MOST_MOMENTS + 1) {
      Map<Integer, Waiter> stuck = stuckAt(moments[i], candidates);
      most = stuck.size() > most.size() ? stuck : most;
    }
    return cycles(most);
  }

  private Map<Integer, Waiter> stuckAt(long moment, List<Waiter> candidates) {
    List<Waiter> order = new ArrayList<>();
    Map<Integer, Waiter> stuck = new TreeMap<>();
    for (Waiter waiter : candidates) {
      if (waiter.since <= moment - stretch && moment <= waiter.state.takenAtMillis()) {
        order.add(waiter);
        stuck.put(waiter.state.rank(), waiter);
      }
    }
    int before;
    do {
      before = stuck.size();
      IdentityHashMap<int[], Boolean> hopeless = new IdentityHashMap<>();
      IdentityHashMap<int[], Boolean> hopelessForAll = new IdentityHashMap<>();
      for (Waiter waiter : order) {
        if (!waiter.needs.stream()
            .allMatch(
                need ->
                    need.all()
                        ? hopelessForAll.computeIfAbsent(
                            need.ranks(),
                            ranks -> Arrays.stream(ranks).anyMatch(stuck::containsKey))
                        : hopeless.computeIfAbsent(
                            need.ranks(),
                            ranks -> Arrays.stream(ranks).allMatch(stuck::containsKey)))) {
          stuck.remove(waiter.state.rank());
        }
      }
      // A chain of neighbours unravels in one pass, in one direction or the other.
      Collections.reverse(order);
    } while (stuck.size() < before);
    return stuck;
  }

  private static List<List<Integer>> cycles(Map<Integer, Waiter> stuck) {
    List<List<Integer>> cycles = new ArrayList<>();
    Set<Integer> visited = new HashSet<>();
    for (int start : stuck.keySet()) {
      List<Integer> walk = new ArrayList<>();
      int rank = start;
      while (visited.add(rank)) {
        walk.add(rank);
        int self = rank;
        rank =
            Objects.requireNonNull(stuck.get(rank)).needs.stream()
                .flatMap(
                    need ->
                        Arrays.stream(need.ranks())
                            .filter(peer -> peer != self && stuck.containsKey(peer))
                            .limit(1)
                            .boxed())
                .findFirst()
                .orElse(self);
      }
      if (walk.contains(rank)) {
        cycles.add(List.copyOf(walk.subList(walk.indexOf(rank), walk.size())));
      }
    }
    return cycles;
  }
}
