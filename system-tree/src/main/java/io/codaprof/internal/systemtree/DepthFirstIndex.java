package io.codaprof.internal.systemtree;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Converts between elements and their depth-first numbers, skipping whole runs by their size. */
final class DepthFirstIndex {
  private static final long ABSENT = -1;

  private DepthFirstIndex() {}

  static Element elementAt(NodeRun root, long index) {
    Objects.checkIndex(index, root.elementCount());
    return elementAt(root, index, new ArrayList<>());
  }

  private static Element elementAt(NodeRun run, long index, List<Level> path) {
    long nodeSize = 1 + run.contents().elementCount;
    int node = (int) (index / nodeSize);
    path.add(run.name().plus(node).level());
    long rest = index % nodeSize - 1;
    if (rest < 0) {
      return Element.node(path);
    }
    Contents contents = run.contentsOf(node);
    for (ProcessRun processes : contents.processes) {
      if (rest < processes.elementCount()) {
        long processSize = 1L + processes.locations();
        int rank = (int) processes.rank((int) (rest / processSize));
        return new Element(path, rank, (int) (rest % processSize) + Element.NONE);
      }
      rest -= processes.elementCount();
    }
    int child = 0;
    while (rest >= contents.children.get(child).elementCount()) {
      rest -= contents.children.get(child++).elementCount();
    }
    return elementAt(contents.children.get(child), rest, path);
  }

  static long indexOf(NodeRun root, Element element) {
    Contents contents = new Contents(List.of(), List.of(root));
    long index = -1;
    for (Level level : element.path()) {
      NodeName name = NodeName.of(level);
      index++;
      for (ProcessRun processes : contents.processes) {
        index += processes.elementCount();
      }
      Contents found = null;
      for (NodeRun run : contents.children) {
        long node = run.name().stepsTo(name);
        if (node >= 0 && node < run.count()) {
          index += node * (1 + run.contents().elementCount);
          found = run.contentsOf((int) node);
          break;
        }
        index += run.elementCount();
      }
      if (found == null) {
        return ABSENT;
      }
      contents = found;
    }
    return element.rank() == Element.NONE ? index : indexInNode(contents, index, element);
  }

  private static long indexInNode(Contents contents, long nodeIndex, Element element) {
    long index = nodeIndex + 1;
    for (ProcessRun run : contents.processes) {
      if (run.contains(element.rank())) {
        long process = index + run.countBelow(element.rank()) * (1L + run.locations());
        return element.localIndex() < run.locations()
            ? process + element.localIndex() - Element.NONE
            : ABSENT;
      }
      index += run.elementCount();
    }
    return ABSENT;
  }
}
