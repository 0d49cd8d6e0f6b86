package io.codaprof.internal.viewer;

import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Location;
import io.codaprof.analysis.LocationGroup;
import io.codaprof.analysis.SystemNode;
import io.codaprof.internal.diff.LocationMatch;
import io.codaprof.internal.viewer.FileJson.LocationInfo;
import io.codaprof.internal.viewer.FileJson.NodeInfo;
import io.codaprof.internal.viewer.FileJson.ProcessInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The system tree of a model. */
record SystemJson(List<NodeInfo> nodes, List<ProcessInfo> processes, List<LocationInfo> locations) {
  /** One process with one location for each column of a comparison. */
  static SystemJson ofSums(List<LocationMatch.Sum> sums) {
    List<ProcessInfo> processes = new ArrayList<>();
    List<LocationInfo> locations = new ArrayList<>();
    for (int i = 0; i < sums.size(); i++) {
      processes.add(
          new ProcessInfo(sums.get(i).name(), sums.get(i).rank(), 0, List.of(i), Map.of()));
      locations.add(new LocationInfo("all threads", i, 1, Map.of()));
    }
    return new SystemJson(
        List.of(new NodeInfo("A and B", "machine", FileJson.NO_PARENT)), processes, locations);
  }

  static SystemJson of(CubeFile file) {
    List<NodeInfo> nodes = new ArrayList<>();
    Map<SystemNode, Integer> nodeIndex = new HashMap<>();
    Deque<SystemNode> pending = new ArrayDeque<>(file.systemRoots());
    while (!pending.isEmpty()) {
      SystemNode node = pending.remove();
      nodeIndex.put(node, nodes.size());
      nodes.add(
          new NodeInfo(
              node.name(),
              node.level(),
              node.parent().map(nodeIndex::get).orElse(FileJson.NO_PARENT)));
      pending.addAll(node.children());
    }
    List<ProcessInfo> processes = new ArrayList<>();
    LocationInfo[] locations = new LocationInfo[file.locations().size()];
    for (LocationGroup group : file.groups()) {
      for (Location location : group.locations()) {
        locations[location.id()] =
            new LocationInfo(
                location.name(), processes.size(), location.threads(), location.attributes());
      }
      List<Integer> ids =
          group.locations().stream()
              .sorted(Comparator.comparingInt(Location::rank))
              .map(Location::id)
              .toList();
      int node = Objects.requireNonNull(nodeIndex.get(group.node()));
      processes.add(new ProcessInfo(group.name(), group.rank(), node, ids, group.attributes()));
    }
    return new SystemJson(nodes, processes, List.of(locations));
  }
}
