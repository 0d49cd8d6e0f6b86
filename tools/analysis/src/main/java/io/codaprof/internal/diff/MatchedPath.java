package io.codaprof.internal.diff;

import io.codaprof.analysis.CallPath;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node of the union of two call trees. */
public final class MatchedPath {
  final List<MatchedPath> children = new ArrayList<>();
  int index;

  /** Whether a file has some of this call's visits on another call path. */
  boolean splitInA;

  boolean splitInB;
  private final @Nullable MatchedPath parent;
  private final List<CallPath> a;
  private final List<CallPath> b;

  MatchedPath(@Nullable MatchedPath parent, List<CallPath> a, List<CallPath> b) {
    this.parent = parent;
    this.a = List.copyOf(a);
    this.b = List.copyOf(b);
  }

  /** Its place in {@link TreeMatch#paths()}. */
  public int index() {
    return index;
  }

  /**
   * The first tree's call paths: none, one, or siblings that differ only in their call site or in
   * being inferred.
   */
  public List<CallPath> a() {
    return a;
  }

  /** The second tree's call paths: none, one, or siblings as in {@link #a}. */
  public List<CallPath> b() {
    return b;
  }

  public boolean isInBoth() {
    return !a.isEmpty() && !b.isEmpty();
  }

  /**
   * The call path that describes this node: a measured one if there is any, and from the second
   * tree if it can be.
   */
  public CallPath representative() {
    return Stream.concat(b.stream(), a.stream())
        .filter(path -> !path.region().isInferred())
        .findFirst()
        .orElse(b.isEmpty() ? a.get(0) : b.get(0));
  }

  /** Whether neither file has measured it. */
  public boolean isOnlyInferred() {
    return representative().region().isInferred();
  }

  /** Whether a file has counted only some of its visits, or none. */
  boolean hasInexactVisits() {
    if (splitInA || splitInB) {
      return true;
    }
    return !isOnlyInferred()
        && Stream.concat(a.stream(), b.stream())
            .map(CallPath::region)
            .anyMatch(
                region ->
                    region.isInferred()
                        || "false".equals(region.attributes().get(Attributes.VISITS_EXACT)));
  }

  /** The attributes of both files' regions, since a difference is inexact if either side is. */
  public Map<String, String> regionAttributes() {
    Map<String, String> attributes = new TreeMap<>();
    a.forEach(path -> attributes.putAll(path.region().attributes()));
    attributes.putAll(representative().region().attributes());
    if (hasInexactVisits()) {
      attributes.remove(Inferred.MARK);
      attributes.put(Attributes.VISITS_EXACT, "false");
    }
    return attributes;
  }

  public Optional<MatchedPath> parent() {
    return Optional.ofNullable(parent);
  }

  public List<MatchedPath> children() {
    return Collections.unmodifiableList(children);
  }
}
