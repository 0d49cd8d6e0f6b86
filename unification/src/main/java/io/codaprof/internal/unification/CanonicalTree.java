package io.codaprof.internal.unification;

import io.codaprof.internal.profile.CallPaths;
import io.codaprof.internal.profile.Parameter;
import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Call paths in a form that depends only on their content: regions are sorted by key, siblings by
 * region and parameters, and ids count in pre-order. So the paths of any part of a job are a
 * subsequence of those of the whole, and merging takes one pass. Immutable.
 */
public final class CanonicalTree {
  private final List<RegionDef> regions;
  private final int[] parents;
  private final int[] regionIds;
  private final List<List<Parameter>> parameters;

  CanonicalTree(
      List<RegionDef> regions, int[] parents, int[] regionIds, List<List<Parameter>> parameters) {
    this.regions = Collections.unmodifiableList(regions);
    this.parents = parents;
    this.regionIds = regionIds;
    this.parameters = parameters;
  }

  /** Sorts the paths of one process, and fills {@code ids} with the new id of each. */
  static CanonicalTree of(CallPaths paths, int[] ids) {
    List<RegionDef> unsorted = paths.regions();
    List<RegionDef> regions = new ArrayList<>(unsorted);
    regions.sort(SortedRegions.ORDER);
    int[] sortedId = new int[regions.size()];
    for (int i = 0; i < sortedId.length; i++) {
      sortedId[i] = Collections.binarySearch(regions, unsorted.get(i), SortedRegions.ORDER);
    }
    int size = paths.size();
    int[] subtreeSize = new int[size];
    int[] callers = new int[size];
    int[] sortedRegions = new int[size];
    Integer[] byParent = new Integer[size - 1];
    for (int path = size - 1; path > 0; path--) {
      callers[path] = paths.parent(path);
      sortedRegions[path] = sortedId[paths.regionId(path)];
      subtreeSize[callers[path]] += ++subtreeSize[path];
      byParent[path - 1] = path;
    }
    Arrays.sort(
        byParent,
        new Comparator<Integer>() {
          @Override
          public int compare(Integer one, Integer other) {
            int a = one;
            int b = other;
            int order = callers[a] - callers[b];
            order = order != 0 ? order : sortedRegions[a] - sortedRegions[b];
            return order != 0 ? order : compareParameters(paths.parameters(a), paths.parameters(b));
          }
        });
    int[] parents = new int[size];
    int[] regionIds = new int[size];
    List<List<Parameter>> parameters = new ArrayList<>(Collections.nCopies(size, List.of()));
    parents[0] = CallPaths.NO_PARENT;
    regionIds[0] = sortedId[paths.regionId(CallPaths.ROOT)];
    int[] idsTakenBelow = new int[size];
    for (int path : byParent) {
      int parent = callers[path];
      int id = ids[parent] + 1 + idsTakenBelow[parent];
      idsTakenBelow[parent] += subtreeSize[path];
      ids[path] = id;
      parents[id] = ids[parent];
      regionIds[id] = sortedRegions[path];
      parameters.set(id, paths.parameters(path));
    }
    return new CanonicalTree(regions, parents, regionIds, parameters);
  }

  public int size() {
    return parents.length;
  }

  /** The caller, or {@link CallPaths#NO_PARENT} for path 0. */
  public int parent(int path) {
    return parents[path];
  }

  public int regionId(int path) {
    return regionIds[path];
  }

  public List<Parameter> parameters(int path) {
    return parameters.get(path);
  }

  public List<RegionDef> regions() {
    return regions;
  }

  /** All paths in the order of a metric's rows in a CUBE file. */
  int[] rowOrder(boolean inclusive) {
    int[] order = new int[parents.length];
    if (!inclusive) {
      for (int path = 1; path < order.length; path++) {
        order[path] = path;
      }
      return order;
    }
    // An inclusive metric lists the root, then the children of each path in pre-order.
    int[] next = new int[size() + 1];
    next[0] = 1;
    for (int path = 1; path < order.length; path++) {
      next[parents[path] + 1]++;
    }
    for (int path = 1; path < order.length; path++) {
      next[path] += next[path - 1];
    }
    for (int path = 1; path < order.length; path++) {
      order[next[parents[path]]++] = path;
    }
    return order;
  }

  CanonicalTree union(CanonicalTree other) throws Failure {
    RegionDef root = regions.get(regionIds[0]);
    RegionDef otherRoot = other.regions.get(other.regionIds[0]);
    if (!root.key().equals(otherRoot.key())) {
      throw new Failure(
          "the call trees have different roots, '"
              + root.name()
              + "' and '"
              + otherRoot.name()
              + "'. Combine only profiles of one run.");
    }
    List<RegionDef> allRegions = SortedRegions.union(regions, other.regions);
    if (allRegions.size() == regions.size()
        && allRegions.size() == other.regions.size()
        && hasSamePaths(other)) {
      return new CanonicalTree(allRegions, parents, regionIds, parameters);
    }
    Cursor a = new Cursor(this, allRegions);
    Cursor b = new Cursor(other, allRegions);
    int[] allParents = new int[size() + other.size()];
    int[] allRegionIds = new int[allParents.length];
    List<List<Parameter>> allParameters = new ArrayList<>();
    int count = 0;
    for (; !a.atEnd() || !b.atEnd(); count++) {
      int order = a.atEnd() ? 1 : b.atEnd() ? -1 : a.compare(b.parent(), b.region(), b.arguments());
      Cursor first = order <= 0 ? a : b;
      allParents[count] = first.parent();
      allRegionIds[count] = first.region();
      allParameters.add(first.arguments());
      first.advance(count);
      if (order == 0) {
        b.advance(count);
      }
    }
    return new CanonicalTree(
        allRegions,
        Arrays.copyOf(allParents, count),
        Arrays.copyOf(allRegionIds, count),
        allParameters);
  }

  /** True for most ranks of most jobs. Both trees must have the same regions. */
  private boolean hasSamePaths(CanonicalTree other) {
    boolean same = parents.length == other.parents.length;
    for (int path = 0; same && path < parents.length; path++) {
      same = parents[path] == other.parents[path] && regionIds[path] == other.regionIds[path];
    }
    for (int path = 0; same && path < parents.length; path++) {
      same = compareParameters(parameters.get(path), other.parameters.get(path)) == 0;
    }
    return same;
  }

  /** The id of each path in a tree that contains this one. */
  int[] idsIn(CanonicalTree whole) {
    if (whole.size() == size()) {
      return rowOrder(false);
    }
    Cursor own = new Cursor(this, whole.regions);
    for (int id = 0; !own.atEnd(); id++) {
      if (own.compare(whole.parents[id], whole.regionIds[id], whole.parameters(id)) == 0) {
        own.advance(id);
      }
    }
    return own.ids;
  }

  static int compareParameters(List<Parameter> a, List<Parameter> b) {
    for (int i = 0; i < a.size() && i < b.size(); i++) {
      int order = a.get(i).compareTo(b.get(i));
      if (order != 0) {
        return order;
      }
    }
    return a.size() - b.size();
  }

  /** Walks a tree, and shows the next path in the ids of a larger one. */
  private static final class Cursor {
    final int[] ids;
    private final CanonicalTree tree;
    private final int[] regionIds;
    private int path;

    Cursor(CanonicalTree tree, List<RegionDef> allRegions) {
      this.tree = tree;
      ids = new int[tree.size()];
      regionIds = SortedRegions.idsIn(allRegions, tree.regions);
    }

    boolean atEnd() {
      return path == ids.length;
    }

    int parent() {
      return path == 0 ? CallPaths.NO_PARENT : ids[tree.parents[path]];
    }

    int region() {
      return regionIds[tree.regionIds[path]];
    }

    List<Parameter> arguments() {
      return tree.parameters(path);
    }

    void advance(int id) {
      ids[path++] = id;
    }

    /**
     * Both parents lie on the way to the latest path, so the later one is deeper and goes first.
     */
    int compare(int parent, int region, List<Parameter> arguments) {
      int order = parent - parent();
      order = order != 0 ? order : region() - region;
      return order != 0 ? order : compareParameters(arguments(), arguments);
    }
  }
}
