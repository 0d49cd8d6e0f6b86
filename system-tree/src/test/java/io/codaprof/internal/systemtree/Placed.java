package io.codaprof.internal.systemtree;

import java.util.ArrayList;
import java.util.List;

/** One process of a test system. */
record Placed(List<Level> path, int rank, int locations) {
  /** A process on the machine "cluster", below racks if more than one name is given. */
  static Placed on(int rank, int locations, String... names) {
    List<Level> path = new ArrayList<>(List.of(new Level("machine", "cluster")));
    for (int i = 0; i < names.length; i++) {
      path.add(new Level(i == names.length - 1 ? "node" : "rack", names[i]));
    }
    return new Placed(path, rank, locations);
  }

  SystemTree tree() {
    return SystemTree.ofProcess(path, rank, locations);
  }

  /** Merges by halves. */
  static SystemTree merged(List<Placed> processes) {
    int size = processes.size();
    return size == 1
        ? processes.get(0).tree()
        : merged(processes.subList(0, size / 2)).merge(merged(processes.subList(size / 2, size)));
  }
}
