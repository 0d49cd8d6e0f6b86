package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.internal.analysis.SpecialRegions;
import io.codaprof.internal.analysis.Trees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The part of the call tree that a report is about. */
public final class Scope {
  private final List<CallPath> roots = new ArrayList<>();
  private final List<CallPath> paths = new ArrayList<>();
  private final BitSet members = new BitSet();
  private final List<CallPath> rootsOfFile;
  private volatile @Nullable SplitPaths splits;

  /** Everything from the outermost matching call paths down. */
  Scope(CubeFile file, Predicate<CallPath> isRoot) {
    rootsOfFile = file.roots();
    for (CallPath path : Trees.preOrder(file.roots())) {
      boolean below = path.parent().filter(this::contains).isPresent();
      if (below || isRoot.test(path)) {
        members.set(path.id());
        paths.add(path);
        if (!below) {
          roots.add(path);
        }
      }
    }
  }

  public static Scope all(CubeFile file) {
    return new Scope(file, path -> true);
  }

  /** The calls of the region with this name, or of the only one whose name ends in ".name". */
  public static Scope below(CubeFile file, String name) throws CubeFileException {
    List<String> names = file.callPaths().stream().map(p -> p.region().name()).distinct().toList();
    List<String> matches =
        names.contains(name)
            ? List.of(name)
            : names.stream().filter(each -> each.endsWith("." + name)).toList();
    if (matches.size() == 1) {
      return new Scope(file, path -> path.region().name().equals(matches.get(0)));
    }
    String part = name.toLowerCase(Locale.ROOT);
    List<String> near =
        (matches.isEmpty() ? names : matches)
            .stream()
                .filter(each -> each.toLowerCase(Locale.ROOT).contains(part))
                .limit(5)
                .toList();
    throw new CubeFileException(
        "%s has %s '%s'. %s"
            .formatted(
                file.path(),
                matches.isEmpty() ? "no region" : "several regions that end in",
                name,
                near.isEmpty()
                    ? "--view flat lists the regions."
                    : "Did you mean " + String.join(" or ", near) + "?"));
  }

  /** Takes out the leaves that hold a program's values, and returns this scope. */
  public Scope dropValues() {
    for (CallPath path : paths) {
      members.set(path.id(), !SpecialRegions.isValue(path.region()) || roots.contains(path));
    }
    paths.removeIf(path -> !contains(path));
    return this;
  }

  /** Whether it begins at the file's roots. */
  public boolean isWhole() {
    return roots.stream().allMatch(root -> root.parent().isEmpty());
  }

  public List<CallPath> roots() {
    return roots;
  }

  /** The call paths in the scope, each before its children. */
  public List<CallPath> paths() {
    return paths;
  }

  /** Those of the whole file, since a part of a call may lie outside the scope. */
  SplitPaths splits() {
    SplitPaths known = splits;
    if (known == null) {
      known = new SplitPaths(rootsOfFile);
      splits = known;
    }
    return known;
  }

  public boolean contains(CallPath path) {
    return members.get(path.id());
  }
}
