package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A node of the tree that a report shows. If the root is a region with several callers, the trees
 * below its calls are laid over each other.
 */
public record Branch(PathGroup group, int depth) {
  /** All branches, each before its callees, and the costliest sibling first. */
  public static List<Branch> tree(Scope scope, Totals totals) {
    List<Branch> order = new ArrayList<>();
    Deque<Branch> pending = new ArrayDeque<>(merge(scope.roots(), 0, totals));
    while (!pending.isEmpty()) {
      Branch branch = pending.pop();
      order.add(branch);
      List<Branch> callees = branch.callees(scope, totals);
      for (int i = callees.size() - 1; i >= 0; i--) {
        pending.push(callees.get(i));
      }
    }
    return order;
  }

  /**
   * The branches from a root down to the one with the largest own value. Work that entities split
   * competes as a whole, and the path leads through its largest part.
   */
  public static List<Branch> hotPath(Scope scope, Totals totals) {
    List<Branch> tree = tree(scope, totals);
    int hottest = -1;
    double most = -1;
    double largestPart = -1;
    EntityVariants variants = new EntityVariants(scope);
    Map<Integer, Double> wholes = new HashMap<>();
    for (int i = 0; i < tree.size(); i++) {
      double own = Math.abs(tree.get(i).group.own(totals));
      List<CallPath> parts = variants.of(tree.get(i).group.first());
      double whole =
          parts.size() == 1
              ? own
              : wholes.computeIfAbsent(
                  parts.get(0).id(), id -> Math.abs(new PathGroup(parts, parts).own(totals)));
      if (whole > most || (whole == most && own > largestPart)) {
        most = whole;
        largestPart = own;
        hottest = i;
      }
    }
    Deque<Branch> path = new ArrayDeque<>();
    for (int i = hottest; i >= 0; i--) {
      if (path.isEmpty() || tree.get(i).depth < path.getFirst().depth) {
        path.push(tree.get(i));
      }
    }
    return List.copyOf(path);
  }

  /** The region's name, with the call path's parameters. */
  public static String label(CallPath path) {
    return path.region().name() + (path.parameters().isEmpty() ? "" : " " + path.parameters());
  }

  private double size(Totals totals) {
    return Math.abs(group.withCallees(totals));
  }

  private List<Branch> callees(Scope scope, Totals totals) {
    List<CallPath> children =
        group.paths().stream().flatMap(p -> p.children().stream()).filter(scope::contains).toList();
    return merge(children, depth + 1, totals);
  }

  private static List<Branch> merge(List<CallPath> paths, int depth, Totals totals) {
    Map<List<?>, List<CallPath>> alike = new LinkedHashMap<>();
    for (CallPath path : paths) {
      List<?> key = List.of(path.region().id(), path.parameters());
      alike.computeIfAbsent(key, k -> new ArrayList<>(1)).add(path);
    }
    return alike.values().stream()
        .map(same -> new Branch(new PathGroup(same, same), depth))
        .sorted(Comparator.comparingDouble(branch -> -branch.size(totals)))
        .toList();
  }
}
