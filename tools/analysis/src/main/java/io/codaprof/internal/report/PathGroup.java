package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.profile.RegionDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Call paths that have something in common, such as their region.
 *
 * @param outermost those that are not below another of the group, so that recursion counts once
 */
public record PathGroup(List<CallPath> paths, List<CallPath> outermost) {
  private static final Pattern PACKAGE = Pattern.compile("[\\p{javaJavaIdentifierPart}.:]+");

  public CallPath first() {
    return paths.get(0);
  }

  /** The measured region, if a method has an inferred one too. */
  public CodeRegion region() {
    return paths.stream()
        .map(CallPath::region)
        .filter(region -> !InferredRegions.is(region))
        .findFirst()
        .orElse(first().region());
  }

  /** The name of the inferred region if there is one, since that stands for all overloads. */
  public String name() {
    return paths.stream()
        .map(CallPath::region)
        .filter(InferredRegions::is)
        .findFirst()
        .orElse(first().region())
        .name();
  }

  public boolean hasInferred() {
    return paths.stream().map(CallPath::region).anyMatch(InferredRegions::is);
  }

  public boolean isInferred() {
    return InferredRegions.is(region());
  }

  /** The part of the own value that lies in inferred call paths. */
  public double ownInferred(Totals totals) {
    return paths.stream()
        .filter(path -> InferredRegions.is(path.region()))
        .mapToDouble(totals::own)
        .sum();
  }

  /** The call path with the largest own value. */
  public CallPath largest(Totals totals) {
    return Collections.max(paths, Comparator.comparingDouble(totals::own));
  }

  public double own(Totals totals) {
    return paths.stream().mapToDouble(totals::own).sum();
  }

  public double withCallees(Totals totals) {
    return outermost.stream().mapToDouble(totals::withCallees).sum();
  }

  public boolean hasInexactVisits() {
    return paths.stream().map(CallPath::region).anyMatch(RegionMarks::hasInexactVisits);
  }

  /** The groups of call paths with equal keys, the one with the largest own value first. */
  public static List<PathGroup> by(Scope scope, Totals totals, Function<CallPath, ?> key) {
    record Open(CallPath path, Object key) {}
    Map<Object, PathGroup> groups = new LinkedHashMap<>();
    Map<Object, Integer> active = new HashMap<>();
    Deque<Open> stack = new ArrayDeque<>();
    for (CallPath path : scope.paths()) {
      int parent = path.parent().map(CallPath::id).orElse(-1);
      while (!stack.isEmpty() && stack.getFirst().path().id() != parent) {
        active.merge(stack.pop().key(), -1, Integer::sum);
      }
      Open open = new Open(path, key.apply(path));
      stack.push(open);
      PathGroup group =
          groups.computeIfAbsent(
              open.key(), k -> new PathGroup(new ArrayList<>(), new ArrayList<>()));
      group.paths.add(path);
      if (active.merge(open.key(), 1, Integer::sum) == 1) {
        group.outermost.add(path);
      }
    }
    record Ranked(PathGroup group, double size) {}
    return groups.values().stream()
        .map(group -> new Ranked(group, Math.abs(group.own(totals))))
        .sorted(Comparator.comparingDouble(Ranked::size).reversed())
        .map(Ranked::group)
        .toList();
  }

  /** A method's Java package or C++ namespace, or what kind of region it is in parentheses. */
  public static String packageOf(CodeRegion region) {
    Activity activity = Activity.of(region);
    if (activity != Activity.COMPUTATION) {
      return "(" + activity.label() + ")";
    }
    if (region.paradigm().equals(RegionDef.PARADIGM_USER)) {
      return "(manual regions)";
    }
    String name = region.name().replaceFirst("\\(.*", "");
    int end = name.lastIndexOf("::");
    int start = end < 0 ? 0 : name.lastIndexOf(' ', end) + 1;
    end = end < 0 ? name.lastIndexOf('.', name.lastIndexOf('.') - 1) : end;
    String prefix = name.substring(start, Math.max(start, end));
    return PACKAGE.matcher(prefix).matches() ? prefix : "(no package)";
  }
}
