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

  // Loops over paths use these bare arrays, since a cold JVM pays dearly for every call in them.
  final int[] parents;
  final int[] regionIds;

  /** By path. It may be empty if no path has parameters. */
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
    List<RegionDef> regions = SortedRegions.of(unsorted);
    int[] sortedId = new int[regions.size()];
    for (int i = 0; i < sortedId.length; i++) {
      sortedId[i] = Collections.binarySearch(regions, unsorted.get(i), SortedRegions.ORDER);
    }
    int size = paths.size();
    int[] callers = paths.parents();
    int[] sortedRegions = paths.regionIds();
    int[] subtreeSize = new int[size];
    for (int path = size - 1; path >= 0; path--) {
      sortedRegions[path] = sortedId[sortedRegions[path]];
      subtreeSize[path]++;
      if (path > 0) {
        subtreeSize[callers[path]] += subtreeSize[path];
      }
    }

    int[] idsTakenBelow = new int[size];
    int[] afterCaller = new int[size];
    for (int path : inSiblingOrder(paths, sortedRegions, regions.size())) {
      afterCaller[path] = 1 + idsTakenBelow[callers[path]];
      idsTakenBelow[callers[path]] += subtreeSize[path];
    }
    int[] parents = new int[size];
    int[] regionIds = new int[size];
    parents[0] = CallPaths.NO_PARENT;
    regionIds[0] = sortedRegions[0];
    for (int path = 1; path < size; path++) {
      ids[path] = ids[callers[path]] + afterCaller[path];
      parents[ids[path]] = ids[callers[path]];
      regionIds[ids[path]] = sortedRegions[path];
    }
    List<List<Parameter>> parameters =
        new ArrayList<>(Collections.nCopies(paths.hasParameters() ? size : 0, List.of()));
    for (int path = parameters.size() - 1; path > 0; path--) {
      parameters.set(ids[path], paths.parameters(path));
    }
    return new CanonicalTree(regions, parents, regionIds, parameters);
  }

  /** All paths but the root, by region and then by parameters. */
  private static int[] inSiblingOrder(CallPaths paths, int[] regionOfPath, int regions) {
    int[] next = new int[regions + 1];
    for (int path = 1; path < regionOfPath.length; path++) {
      next[regionOfPath[path] + 1]++;
    }
    for (int region = 1; region < regions; region++) {
      next[region] += next[region - 1];
    }
    int[] order = new int[regionOfPath.length - 1];
    int[] byParameters = paths.hasParameters() ? byParameters(paths) : null;
    for (int i = 0; i < order.length; i++) {
      int path = byParameters == null ? i + 1 : byParameters[i];
      order[next[regionOfPath[path]]++] = path;
    }
    return order;
  }

  private static int[] byParameters(CallPaths paths) {
    Integer[] sorted = new Integer[paths.size() - 1];
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = i + 1;
    }
    Arrays.sort(
        sorted,
        new Comparator<Integer>() {
          @Override
          public int compare(Integer a, Integer b) {
            return compareParameters(paths.parameters(a), paths.parameters(b));
          }
        });
    int[] order = new int[sorted.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = sorted[i];
    }
    return order;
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
    return parameters.isEmpty() ? List.of() : parameters.get(path);
  }

  /** False only if no path has parameters. */
  public boolean mayHaveParameters() {
    return !parameters.isEmpty();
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
    return interleave(other, allRegions);
  }

  private CanonicalTree interleave(CanonicalTree other, List<RegionDef> allRegions) {
    int[] ownRegions = SortedRegions.idsIn(allRegions, regions);
    int[] otherRegions = SortedRegions.idsIn(allRegions, other.regions);
    int[] ownIds = new int[size()];
    int[] otherIds = new int[other.size()];
    int[] allParents = new int[size() + other.size()];
    int[] allRegionIds = new int[allParents.length];
    boolean withParameters = mayHaveParameters() || other.mayHaveParameters();
    List<List<Parameter>> allParameters = new ArrayList<>();
    if (withParameters) {
      allParameters.add(List.of());
    }
    allParents[0] = CallPaths.NO_PARENT;
    allRegionIds[0] = ownRegions[regionIds[0]];
    int count = 1;
    for (int a = 1, b = 1; a < ownIds.length || b < otherIds.length; count++) {
      // Both parents lie on the way to the latest path, so the later one is deeper and goes first.
      int ownParent = a < ownIds.length ? ownIds[parents[a]] : -1;
      int otherParent = b < otherIds.length ? otherIds[other.parents[b]] : -1;
      int order = otherParent - ownParent;
      order = order != 0 ? order : ownRegions[regionIds[a]] - otherRegions[other.regionIds[b]];
      if (withParameters) {
        order = order != 0 ? order : compareParameters(parameters(a), other.parameters(b));
        allParameters.add(order <= 0 ? parameters(a) : other.parameters(b));
      }
      allParents[count] = order <= 0 ? ownParent : otherParent;
      allRegionIds[count] =
          order <= 0 ? ownRegions[regionIds[a]] : otherRegions[other.regionIds[b]];
      if (order <= 0) {
        ownIds[a++] = count;
      }
      if (order >= 0) {
        otherIds[b++] = count;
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
    boolean withParameters = mayHaveParameters() || other.mayHaveParameters();
    for (int path = 0; same && path < parents.length; path++) {
      same =
          parents[path] == other.parents[path]
              && regionIds[path] == other.regionIds[path]
              && (!withParameters
                  || compareParameters(parameters(path), other.parameters(path)) == 0);
    }
    return same;
  }

  /** The id of each path in a tree that contains this one. */
  int[] idsIn(CanonicalTree whole) {
    if (whole.size() == size()) {
      return rowOrder(false);
    }
    int[] wholeRegions = SortedRegions.idsIn(whole.regions, regions);
    boolean withParameters = whole.mayHaveParameters();
    int[] ids = new int[size()];
    for (int id = 1, path = 1; path < ids.length; id++) {
      if (whole.parents[id] == ids[parents[path]]
          && whole.regionIds[id] == wholeRegions[regionIds[path]]
          && (!withParameters || compareParameters(parameters(path), whole.parameters(id)) == 0)) {
        ids[path++] = id;
      }
    }
    return ids;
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
}
