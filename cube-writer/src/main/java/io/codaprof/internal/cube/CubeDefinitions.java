package io.codaprof.internal.cube;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * All that a file defines but the system tree. Metrics, regions and call paths are each numbered
 * from 0 as they are added. Nothing can be added once a writer uses the definitions.
 */
public final class CubeDefinitions {
  /** The parent of the root call path. */
  public static final int NO_PARENT = -1;

  record CallPath(int parent, int region, List<CubeParameter> parameters) {}

  final Map<String, String> attributes = new TreeMap<>();
  final List<CubeMetric> metrics = new ArrayList<>();
  final List<CubeRegion> regions = new ArrayList<>();
  final List<CallPath> callPaths = new ArrayList<>();
  private final Set<String> storedMetricNames = new HashSet<>();
  private boolean inUse;

  /** Sets an attribute of the file. */
  public void attribute(String key, String value) {
    checkOpen();
    attributes.put(key, value);
  }

  /** Adds a metric and returns its id. */
  public int addMetric(CubeMetric metric) {
    checkOpen();
    if (!storedMetricNames.add(XmlOutput.printable(metric.name()))) {
      throw new IllegalArgumentException("there is already a metric named " + metric.name());
    }
    metrics.add(metric);
    return metrics.size() - 1;
  }

  /** Adds a region and returns its id. */
  public int addRegion(CubeRegion region) {
    checkOpen();
    regions.add(region);
    return regions.size() - 1;
  }

  /** Adds a call path and returns its id. The first is the only root, with {@link #NO_PARENT}. */
  public int addCallPath(int parent, int region, List<CubeParameter> parameters) {
    checkOpen();
    RowOrder.checkParent(callPaths.size(), parent);
    if (region < 0 || region >= regions.size()) {
      throw new IllegalArgumentException("there is no region " + region + ": add it first");
    }
    callPaths.add(new CallPath(parent, region, List.copyOf(parameters)));
    return callPaths.size() - 1;
  }

  /** Adds a call path without parameters. */
  public int addCallPath(int parent, int region) {
    return addCallPath(parent, region, List.of());
  }

  /** The ids of all call paths, in the order of their rows. */
  public int[] callPaths(RowOrder order) {
    int[] parents = new int[callPaths.size()];
    for (int id = 0; id < parents.length; id++) {
      parents[id] = callPaths.get(id).parent();
    }
    return order.callPaths(parents);
  }

  /** For each call path, its place in {@link #callPaths(RowOrder)}. */
  int[] positions(RowOrder order) {
    int[] ids = callPaths(order);
    int[] positions = new int[ids.length];
    for (int position = 0; position < ids.length; position++) {
      positions[ids[position]] = position;
    }
    return positions;
  }

  boolean hasMetric(String name) {
    return storedMetricNames.contains(name);
  }

  void freeze() {
    if (metrics.isEmpty() || callPaths.isEmpty()) {
      throw new IllegalArgumentException("a CUBE file needs at least one metric and one call path");
    }
    inUse = true;
  }

  private void checkOpen() {
    if (inUse) {
      throw new IllegalStateException("add all definitions before creating the writer");
    }
  }
}
