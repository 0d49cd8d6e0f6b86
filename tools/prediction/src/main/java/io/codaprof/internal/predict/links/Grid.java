package io.codaprof.internal.predict.links;

import java.util.Arrays;
import java.util.StringJoiner;

/** A mesh or torus with a switch for each node. Static routes go in the order of dimensions. */
public final class Grid implements Topology {
  private final boolean torus;
  private final int[] sizes;
  private final int nodes;

  /** Nodes are numbered along the first dimension first. */
  public Grid(boolean torus, int... sizes) {
    this.torus = torus;
    this.sizes = sizes.clone();
    nodes = Arrays.stream(sizes).reduce(1, Math::multiplyExact);
  }

  @Override
  public int nodes() {
    return nodes;
  }

  @Override
  public long links() {
    long cables = nodes;
    for (int size : sizes) {
      cables += wraps(size) ? nodes : nodes - nodes / size;
    }
    return 2 * cables;
  }

  @Override
  public int mostChoices() {
    return 2 * sizes.length;
  }

  @Override
  public int next(int vertex, int node, int[] choices) {
    if (vertex < nodes || vertex == nodes + node) {
      choices[0] = vertex < nodes ? vertex + nodes : node;
      return 1;
    }
    int count = 0;
    int stride = 1;
    for (int size : sizes) {
      int here = (vertex - nodes) / stride % size;
      int there = node / stride % size;
      int twiceApart = 2 * Math.abs(there - here);
      int direction = Integer.signum(there - here);
      if (wraps(size) && twiceApart > size) {
        direction = -direction;
      }
      int ways = direction == 0 ? 0 : wraps(size) && twiceApart == size ? 2 : 1;
      for (int way = 0; way < ways; way++, direction = -direction) {
        choices[count++] = vertex + (Math.floorMod(here + direction, size) - here) * stride;
        if (count == choices.length) {
          return count;
        }
      }
      stride *= size;
    }
    return count;
  }

  @Override
  public String name(int vertex) {
    if (vertex < nodes) {
      return "node " + vertex;
    }
    StringJoiner place = new StringJoiner(",", "(", ")");
    int rest = vertex - nodes;
    for (int size : sizes) {
      place.add(Integer.toString(rest % size));
      rest /= size;
    }
    return place.toString();
  }

  /** The ends of a side of two are neighbours already. */
  private boolean wraps(int size) {
    return torus && size > 2;
  }
}
