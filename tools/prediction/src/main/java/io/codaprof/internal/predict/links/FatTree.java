package io.codaprof.internal.predict.links;

/**
 * A tree of switches with the nodes as level 0. The top of each subtree is a row of switches.
 * Static routes climb by the digits of the destination (d-mod-k).
 */
public final class FatTree implements Topology {
  private final int uplinks;

  // By level: the nodes in a subtree, the switches in a row, and the first vertex.
  private final int[] span;
  private final int[] row;
  private final int[] first;

  /** Each switch has {@code arity} links down, and below the top {@code uplinks} links up. */
  public FatTree(int arity, int levels, int uplinks) {
    this.uplinks = uplinks;
    span = new int[levels + 1];
    row = new int[levels + 1];
    first = new int[levels + 2];
    for (int level = 0; level <= levels; level++) {
      span[level] = level == 0 ? 1 : span[level - 1] * arity;
      row[level] = level <= 1 ? 1 : row[level - 1] * uplinks;
    }
    for (int level = 0; level <= levels; level++) {
      first[level + 1] = first[level] + span[levels] / span[level] * row[level];
    }
  }

  @Override
  public int nodes() {
    return first[1];
  }

  @Override
  public long links() {
    int switches = first[first.length - 1] - nodes();
    return 2L * switches * span[1];
  }

  @Override
  public int mostChoices() {
    return uplinks;
  }

  @Override
  public int next(int vertex, int node, int[] choices) {
    int level = levelOf(vertex);
    int subtree = (vertex - first[level]) / row[level];
    int column = (vertex - first[level]) % row[level];
    if (node / span[level] == subtree) {
      choices[0] = vertex(level - 1, node / span[level - 1], column % row[level - 1]);
      return 1;
    }
    int ports = row[level + 1] / row[level];
    int count = Math.min(ports, choices.length);
    for (int i = 0; i < count; i++) {
      int port = (node / row[level] + i) % ports;
      choices[i] = vertex(level + 1, subtree / span[1], column + port * row[level]);
    }
    return count;
  }

  @Override
  public String name(int vertex) {
    int level = levelOf(vertex);
    return level == 0 ? "node " + vertex : "switch " + level + "." + (vertex - first[level]);
  }

  private int vertex(int level, int subtree, int column) {
    return first[level] + subtree * row[level] + column;
  }

  private int levelOf(int vertex) {
    int level = 0;
    while (vertex >= first[level + 1]) {
      level++;
    }
    return level;
  }
}
