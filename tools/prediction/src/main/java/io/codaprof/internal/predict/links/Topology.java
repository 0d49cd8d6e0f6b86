package io.codaprof.internal.predict.links;

/** Nodes and switches, both called vertices and numbered with the nodes first. Immutable. */
public interface Topology {
  int nodes();

  /** Each direction counts as a link, and so do those between a node and its switch. */
  long links();

  /** The most neighbours that {@link #next} can find. */
  int mostChoices();

  /**
   * Finds the neighbours of a vertex that are nearer to another node, as many as the array holds.
   * The first is that of static routing.
   *
   * @return how many it has stored
   */
  int next(int vertex, int node, int[] choices);

  String name(int vertex);
}
