package io.codaprof.internal.model.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** A node of one run's folded call tree. Its numbers are sums over all processes. */
public final class FoldedBlock {
  /** What a node stands for. */
  public enum Kind {
    PROGRAM,
    MODEL,
    LOOP,
    /** A call path of a program without annotations. It is executed once by each process. */
    PATH
  }

  /** What was captured of one of the program's values. */
  public record Capture(double count, double sum, double min, double max) {
    public static final List<String> STATISTICS = List.of("mean", "min", "max");

    public double get(String statistic) {
      return statistic.equals("min") ? min : statistic.equals("max") ? max : sum / count;
    }

    Capture plus(Capture other) {
      return new Capture(
          count + other.count, sum + other.sum, Math.min(min, other.min), Math.max(max, other.max));
    }
  }

  /** The names that lead here from the program. */
  public final List<String> context;

  public final Kind kind;

  /** The annotation's expression as the program gave it, or empty. */
  final String expression;

  /** Every expression that a rank gave it. */
  final SortedSet<String> variants = new TreeSet<>();

  /** Whether it runs beside its parent, on other threads, and so adds nothing to its time. */
  final boolean concurrent;

  final SortedMap<String, FoldedBlock> children = new TreeMap<>();
  final SortedMap<String, Capture> captures = new TreeMap<>();

  /** What each unannotated callee measured, without the blocks inside it. */
  final SortedMap<String, Double> parts = new TreeMap<>();

  double executions;
  double own;

  FoldedBlock(List<String> context, Kind kind, String expression, boolean concurrent) {
    this.context = List.copyOf(context);
    this.kind = kind;
    this.expression = expression;
    this.concurrent = concurrent;
  }

  FoldedBlock child(String name, Kind childKind, String childExpression, boolean beside) {
    List<String> below = new ArrayList<>(context);
    below.add(name);
    return children.computeIfAbsent(
        name, key -> new FoldedBlock(below, childKind, childExpression, beside));
  }

  /** The node that these names lead to from here. */
  public Optional<FoldedBlock> find(List<String> steps) {
    Optional<FoldedBlock> found = Optional.of(this);
    for (String step : steps) {
      found = found.map(block -> block.children.get(step));
    }
    return found;
  }

  /** This node and all below it, each before its children. */
  public List<FoldedBlock> preOrder() {
    List<FoldedBlock> all = new ArrayList<>(List.of(this));
    children.values().forEach(child -> all.addAll(child.preOrder()));
    return all;
  }

  public Optional<Capture> capture(String name) {
    return Optional.ofNullable(captures.get(name));
  }

  /** What one execution measured, with all inside it. */
  public double perExecution() {
    return executions == 0 ? 0 : total() / executions;
  }

  /** What one execution measured outside its callees. */
  public double ownPerExecution() {
    return executions == 0 ? 0 : own / executions;
  }

  /** What all executions measured outside the blocks inside them. */
  public double outsideBlocks() {
    return parts.values().stream().reduce(own, Double::sum);
  }

  /** What all executions measured, with all inside them. */
  public double total() {
    double total = outsideBlocks();
    for (FoldedBlock child : children.values()) {
      total += child.concurrent ? 0 : child.total();
    }
    return total;
  }
}
