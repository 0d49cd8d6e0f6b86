package io.codaprof.internal.predict.calibrate;

import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.snapshot.RankList;
import io.codaprof.internal.trace.Header;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the ranks of a traced run were. Those with the same node and cores shared that pool. */
final class Placement {
  /** Stands for the cores of a rank that does not tell them, so that no thread waits for one. */
  private static final int PLENTY = 1 << 16;

  // By rank.
  final int[] nodes;
  final int[] pools;

  private final List<Integer> coresOfPools = new ArrayList<>();

  /** Takes the attributes of each rank. */
  Placement(List<Map<String, String>> ranks) {
    nodes = new int[ranks.size()];
    pools = new int[ranks.size()];
    Map<String, Integer> nodeIds = new HashMap<>();
    Map<List<String>, Integer> poolIds = new HashMap<>();
    for (int rank = 0; rank < nodes.length; rank++) {
      Map<String, String> own = ranks.get(rank);
      String node = own.getOrDefault(Header.NODE, "");
      String allowed = own.getOrDefault(Header.CORES, "");
      nodeIds.putIfAbsent(node, nodeIds.size());
      nodes[rank] = nodeIds.getOrDefault(node, 0);
      Integer known = poolIds.putIfAbsent(List.of(node, allowed), poolIds.size());
      pools[rank] = known == null ? coresOfPools.size() : known;
      if (known == null) {
        coresOfPools.add(count(allowed, own.getOrDefault(Attributes.AVAILABLE_PROCESSORS, "")));
      }
    }
  }

  int coresOf(int pool) {
    return coresOfPools.get(pool);
  }

  /** The cores of all ranks, or 0 if some are unknown. */
  int cores() {
    return coresOfPools.contains(PLENTY) ? 0 : coresOfPools.stream().reduce(0, Integer::sum);
  }

  /** The JVM's count knows of a container's quota, but an option may have raised it. */
  private static int count(String allowed, String available) {
    int listed = RankList.decode(allowed, PLENTY).length;
    return Math.min(
        listed == 0 ? PLENTY : listed,
        available.matches("[1-9][0-9]{0,4}") ? Integer.parseInt(available) : PLENTY);
  }
}
