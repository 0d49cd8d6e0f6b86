package io.codaprof.internal.predict.links;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The static routes from one rank to its latest peers. Those of all pairs would fill the memory.
 */
final class RecentRoutes {
  private static final int KEPT = 32;

  private final int[] destinations = new int[KEPT];
  private final Link[][] routes = new Link[KEPT][];
  private int oldest;

  RecentRoutes() {
    Arrays.fill(destinations, -1);
  }

  Link @Nullable [] to(int destination) {
    for (int i = 0; i < KEPT; i++) {
      if (destinations[i] == destination) {
        return routes[i];
      }
    }
    return null;
  }

  void add(int destination, Link[] route) {
    destinations[oldest] = destination;
    routes[oldest] = route;
    oldest = (oldest + 1) % KEPT;
  }
}
