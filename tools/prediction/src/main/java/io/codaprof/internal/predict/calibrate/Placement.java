package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.predict.replay.Prediction;
import io.codaprof.internal.trace.Header;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Where the ranks of a traced run were. Those with the same node and binding shared its cores. */
final class Placement {
  /** By rank. */
  final int[] nodes;

  private final Map<List<String>, List<Header>> sharing = new HashMap<>();

  Placement(List<Header> ranks) {
    nodes = new int[ranks.size()];
    Map<String, Integer> ids = new HashMap<>();
    for (Header rank : ranks) {
      String node = rank.attributes().getOrDefault(Header.NODE, "");
      String binding = rank.attributes().getOrDefault(Header.CORES, "");
      ids.putIfAbsent(node, ids.size());
      nodes[rank.rank()] = ids.getOrDefault(node, 0);
      sharing.computeIfAbsent(List.of(node, binding), key -> new ArrayList<>()).add(rank);
    }
  }

  /** The cores of all ranks, or 0 if some are unknown. */
  int cores() {
    int[] counts = sharing.values().stream().mapToInt(group -> group.get(0).cores()).toArray();
    return IntStream.of(counts).anyMatch(count -> count == 0) ? 0 : IntStream.of(counts).sum();
  }

  /** The seconds that the busiest cores need for the work of the ranks that shared them. */
  double leastSeconds(Prediction replay) {
    double seconds = 0;
    for (List<Header> group : sharing.values()) {
      long work =
          group.stream().mapToLong(rank -> replay.ranks().get(rank.rank()).workNanos()).sum();
      int cores = group.get(0).cores();
      seconds = Math.max(seconds, cores == 0 ? 0 : work / 1e9 / cores);
    }
    return seconds;
  }
}
