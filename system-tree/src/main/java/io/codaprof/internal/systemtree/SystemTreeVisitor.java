package io.codaprof.internal.systemtree;

import java.io.IOException;

/** Receives a tree in CUBE's document order: one root; a node's processes, then its child nodes. */
public interface SystemTreeVisitor {
  void enterNode(String className, String name) throws IOException;

  /** A process of the current node. In the order of ranks, its locations begin at this id. */
  void process(int rank, int locations, long firstLocationId) throws IOException;

  void leaveNode() throws IOException;
}
