package io.codaprof.internal.systemtree;

import java.util.List;

/**
 * The address of a node, a process or a location.
 *
 * @param path the nodes from the root of the walk down to this node, or to the process's node
 * @param rank the process's rank, or {@link #NONE} for a node
 * @param localIndex the location's index in its process, or {@link #NONE} for a node or process
 */
public record Element(List<Level> path, int rank, int localIndex) {
  public static final int NONE = -1;

  public Element {
    path = List.copyOf(path);
    if (path.isEmpty()
        || rank < NONE
        || localIndex < NONE
        || (rank == NONE && localIndex != NONE)) {
      throw new IllegalArgumentException(
          "No element can have path " + path + ", rank " + rank + " and local index " + localIndex);
    }
  }

  public static Element node(List<Level> path) {
    return new Element(path, NONE, NONE);
  }

  public static Element process(List<Level> path, int rank) {
    return new Element(path, rank, NONE);
  }
}
