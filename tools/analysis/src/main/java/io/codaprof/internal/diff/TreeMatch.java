package io.codaprof.internal.diff;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.profile.RegionDef;
import io.codaprof.internal.report.SplitPaths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The union of two call trees. Call paths match if their callers do and they have the same region
 * name and parameters, so ids, order, lines and a changed signature do not matter. Where siblings
 * share a name, their paradigm, mangled name and source file tell them apart. An inferred method is
 * one node with the measured overloads of its name.
 */
public final class TreeMatch {
  private record Name(String region, Map<String, String> parameters) {
    static Name of(CallPath path, Set<String> inferred) {
      String plain = InferredRegions.plainName(path.region());
      return new Name(inferred.contains(plain) ? plain : path.region().name(), path.parameters());
    }
  }

  private record Identity(String paradigm, String mangledName, String sourceFile) {
    static Identity of(CallPath path) {
      CodeRegion region = path.region();
      return new Identity(region.paradigm(), region.mangledName(), region.sourceFile());
    }
  }

  private record Sides(List<CallPath> a, List<CallPath> b) {}

  private final List<MatchedPath> roots;
  private final List<MatchedPath> paths = new ArrayList<>();

  /** The inferred call paths that have joined a measured one further up. */
  private final Set<CallPath> lifted = Collections.newSetFromMap(new IdentityHashMap<>());

  public TreeMatch(List<CallPath> rootsOfA, List<CallPath> rootsOfB) {
    // Score-P names its artificial root after the executable, which may have been renamed.
    roots =
        isOneArtificialRoot(rootsOfA) && isOneArtificialRoot(rootsOfB)
            ? List.of(new MatchedPath(null, rootsOfA, rootsOfB))
            : match(null, new Sides(rootsOfA, rootsOfB));
    SplitPaths splitsOfA = new SplitPaths(rootsOfA);
    SplitPaths splitsOfB = new SplitPaths(rootsOfB);
    Deque<MatchedPath> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      MatchedPath path = pending.pop();
      path.index = paths.size();
      path.splitInA = splitsOfA.areCutBy(path.a());
      path.splitInB = splitsOfB.areCutBy(path.b());
      paths.add(path);
      path.children.addAll(match(path, calleesOf(path)));
      for (int i = path.children.size() - 1; i >= 0; i--) {
        pending.push(path.children.get(i));
      }
    }
  }

  public List<MatchedPath> roots() {
    return List.copyOf(roots);
  }

  /** All nodes, each before its children. */
  public List<MatchedPath> paths() {
    return Collections.unmodifiableList(paths);
  }

  /** Turns one file's values, by the ids of its call paths, into values by node. */
  public double[] byNode(Function<MatchedPath, List<CallPath>> side, double[] byId) {
    return paths.stream()
        .mapToDouble(node -> side.apply(node).stream().mapToDouble(path -> byId[path.id()]).sum())
        .toArray();
  }

  /** Adds to each node's value, by index, those of the nodes below it. */
  public double[] inclusive(double[] exclusive) {
    double[] sums = exclusive.clone();
    for (int i = paths.size() - 1; i >= 0; i--) {
      MatchedPath path = paths.get(i);
      path.parent().ifPresent(parent -> sums[parent.index] += sums[path.index]);
    }
    return sums;
  }

  private static List<MatchedPath> match(@Nullable MatchedPath parent, Sides siblings) {
    List<MatchedPath> matched = new ArrayList<>();
    Set<String> inferred =
        Stream.concat(siblings.a().stream(), siblings.b().stream())
            .map(CallPath::region)
            .filter(CodeRegion::isInferred)
            .map(CodeRegion::name)
            .collect(Collectors.toSet());
    for (Sides named : group(siblings, path -> Name.of(path, inferred))) {
      CallPath any = (named.a().isEmpty() ? named.b() : named.a()).get(0);
      boolean ambiguous =
          !inferred.contains(Name.of(any, inferred).region())
              && (isAmbiguous(named.a()) || isAmbiguous(named.b()));
      for (Sides same : ambiguous ? group(named, Identity::of) : List.of(named)) {
        matched.add(new MatchedPath(parent, same.a(), same.b()));
      }
    }
    return matched;
  }

  private static Collection<Sides> group(Sides sides, Function<CallPath, Object> key) {
    Map<Object, Sides> groups = new LinkedHashMap<>();
    Function<Object, Sides> empty = unused -> new Sides(new ArrayList<>(), new ArrayList<>());
    sides.a().forEach(path -> groups.computeIfAbsent(key.apply(path), empty).a().add(path));
    sides.b().forEach(path -> groups.computeIfAbsent(key.apply(path), empty).b().add(path));
    return groups.values();
  }

  private static boolean isAmbiguous(List<CallPath> sameName) {
    return sameName.size() > 1 && sameName.stream().map(Identity::of).distinct().count() > 1;
  }

  /** Samples see the JDK's frames between a method and its caller, and probes do not. */
  private Sides calleesOf(MatchedPath node) {
    Sides callees = new Sides(callees(node.a()), callees(node.b()));
    List<CallPath> all = Stream.concat(callees.a().stream(), callees.b().stream()).toList();
    if (all.stream().anyMatch(path -> path.region().isInferred())) {
      Set<String> measured =
          all.stream()
              .map(CallPath::region)
              .filter(region -> !region.isInferred())
              .map(InferredRegions::plainName)
              .collect(Collectors.toSet());
      lift(callees.a(), measured);
      lift(callees.b(), measured);
    }
    return callees;
  }

  /** Adds the inferred methods with these names that lie below inferred siblings. */
  private void lift(List<CallPath> siblings, Set<String> names) {
    if (names.isEmpty()) {
      return;
    }
    List<CallPath> inferred = siblings.stream().filter(path -> path.region().isInferred()).toList();
    for (CallPath path : Trees.preOrder(callees(inferred))) {
      if (path.region().isInferred() && names.contains(path.region().name()) && lifted.add(path)) {
        siblings.add(path);
      }
    }
  }

  private List<CallPath> callees(List<CallPath> callers) {
    return callers.stream()
        .flatMap(caller -> caller.children().stream())
        .filter(path -> !lifted.contains(path))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static boolean isOneArtificialRoot(List<CallPath> roots) {
    return roots.size() == 1 && roots.get(0).region().role().equals(RegionDef.ROLE_ARTIFICIAL);
  }
}
