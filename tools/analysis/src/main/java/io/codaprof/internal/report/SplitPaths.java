package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.Attributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The call paths that share the visits of one call. Once a method's visits are no longer recorded,
 * those of its callees appear below its caller. So paths that differ only in such methods are parts
 * of one count: their sum is exact, and no part is. The viewer's lower-bounds.js agrees.
 */
public final class SplitPaths {
  /** By id, all the parts of a path's call, if there are several. */
  private final Map<Integer, List<CallPath>> parts = new HashMap<>();

  public SplitPaths(List<CallPath> roots) {
    List<CallPath> all = Trees.preOrder(roots);
    if (all.stream().noneMatch(path -> hidesVisits(path.region()))) {
      return;
    }
    // By what the parts have in common. A record's hash would take a tenth of a report to link.
    Map<List<Object>, List<CallPath>> calls = new HashMap<>();
    int[] callOf = new int[all.stream().mapToInt(CallPath::id).max().orElse(0) + 1];
    for (CallPath path : all) {
      int caller = path.parent().map(parent -> callOf[parent.id()]).orElse(-1);
      if (hidesVisits(path.region()) || path.region().isInferred()) {
        callOf[path.id()] = caller;
      } else {
        List<Object> call = List.of(caller, path.region().id(), path.parameters());
        List<CallPath> same = calls.computeIfAbsent(call, unused -> new ArrayList<>(1));
        same.add(path);
        callOf[path.id()] = same.get(0).id();
      }
    }
    for (List<CallPath> same : calls.values()) {
      // Other tools give each call site a path of its own.
      if (same.size() > 1 && same.stream().map(CallPath::parent).distinct().count() > 1) {
        same.forEach(path -> parts.put(path.id(), same));
      }
    }
  }

  /**
   * Whether some calls of its callees may appear below its caller. An entity's lost visits stay in
   * a node of their own, which keeps its callees.
   */
  public static boolean hidesVisits(CodeRegion region) {
    return RegionMarks.hasInexactVisits(region)
        && !region.attributes().containsKey(Attributes.ENTITY);
  }

  public boolean contains(CallPath path) {
    return parts.containsKey(path.id());
  }

  /** Whether these paths have only some of the parts of a call. */
  public boolean areCutBy(Collection<CallPath> paths) {
    Map<Integer, Integer> missing = new HashMap<>();
    for (CallPath path : paths) {
      List<CallPath> same = parts.get(path.id());
      if (same != null) {
        int call = same.get(0).id();
        missing.put(call, missing.getOrDefault(call, same.size()) - 1);
      }
    }
    return missing.values().stream().anyMatch(count -> count > 0);
  }
}
