package io.codaprof.internal.report;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.report.Attribute.Kind;
import io.codaprof.internal.report.Attribute.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The call paths that agree in the values of some attributes. The groups of one depth hold each
 * call path once, so nothing counts twice however entities nest.
 *
 * @param values one for each attribute down to its depth
 * @param entries those of its call paths whose callers lie in another group
 * @param parts its subgroups by the next attribute, largest first, and the rest and overflow last
 */
public record AttributeGroup(
    List<Value> values, double amount, List<CallPath> entries, List<AttributeGroup> parts) {

  /** The whole scope, as a group without values. */
  public static AttributeGroup of(
      CubeFile file, Scope scope, List<Attribute> attributes, OwnValues own) {
    List<CallPath> all = Trees.preOrder(file.roots());
    List<List<Value>> levels = new ArrayList<>();
    for (Attribute attribute : attributes) {
      Value[] values = new Value[all.size()];
      for (CallPath path : all) {
        values[path.id()] =
            attribute.at(path, path.parent().map(up -> values[up.id()]).orElse(Value.REST));
      }
      levels.add(Arrays.asList(values));
    }
    return split(List.of(), scope.paths(), levels, own);
  }

  /** The kind of the group's least known value. */
  public Kind kind() {
    return values.stream().map(Value::kind).max(Comparator.naturalOrder()).orElse(Kind.VALUE);
  }

  public Value last() {
    return values.get(values.size() - 1);
  }

  private static AttributeGroup split(
      List<Value> values, List<CallPath> paths, List<List<Value>> levels, OwnValues own) {
    Map<Value, List<CallPath>> groups = new LinkedHashMap<>();
    if (values.size() < levels.size()) {
      List<Value> next = levels.get(values.size());
      paths.forEach(p -> groups.computeIfAbsent(next.get(p.id()), v -> new ArrayList<>()).add(p));
    }
    List<AttributeGroup> parts = new ArrayList<>();
    groups.forEach(
        (value, members) -> {
          List<Value> longer = new ArrayList<>(values);
          longer.add(value);
          parts.add(split(longer, members, levels, own));
        });
    parts.sort(
        Comparator.comparing((AttributeGroup part) -> part.last().kind())
            .thenComparingDouble(part -> -part.size()));
    List<CallPath> entries =
        paths.stream()
            .filter(path -> path.parent().filter(up -> has(up, values, levels)).isEmpty())
            .toList();
    return new AttributeGroup(values, own.of(paths), entries, parts);
  }

  /** The amount without its sign, or 0 for NaN, by which groups are ranked. */
  public double size() {
    return Double.isNaN(amount) ? 0 : Math.abs(amount);
  }

  private static boolean has(CallPath path, List<Value> values, List<List<Value>> levels) {
    for (int level = 0; level < values.size(); level++) {
      if (!levels.get(level).get(path.id()).equals(values.get(level))) {
        return false;
      }
    }
    return true;
  }
}
