package io.codaprof.internal.diff;

import io.codaprof.analysis.CallPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A node of the union of two call trees. */
public final class MatchedPath {
  final List<MatchedPath> children = new ArrayList<>();
  int index;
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

  /** The first tree's call paths: none, one, or siblings that differ only in their call site. */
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

  /** The call path that describes this node, from the second tree if it is there. */
  public CallPath representative() {
    return b.isEmpty() ? a.get(0) : b.get(0);
  }

  /** The attributes of both files' regions, since a difference is inexact if either side is. */
  public Map<String, String> regionAttributes() {
    Map<String, String> attributes = new TreeMap<>();
    a.forEach(path -> attributes.putAll(path.region().attributes()));
    attributes.putAll(representative().region().attributes());
    return attributes;
  }

  public Optional<MatchedPath> parent() {
    return Optional.ofNullable(parent);
  }

  public List<MatchedPath> children() {
    return Collections.unmodifiableList(children);
  }
}
