package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.model.language.ModelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/** One execution of a block, or one iteration of a loop, as a sum of what was measured in it. */
final class MeasuredBody {
  /** An unannotated callee gets a name of its own from this share of its block, in any run. */
  private static final double NOTABLE = 0.02;

  private static final int LINE_LENGTH = 100;

  /** Sums of more terms are split, since the depth of an expression is limited. */
  private static final int MOST_TERMS = 200;

  private final Context context;
  private final Map<FoldedBlock, Double> iterations;
  private final Names names;
  private final FittedNames fitted;
  private final List<String> terms = new ArrayList<>();
  private final List<String> constants = new ArrayList<>();

  /** Takes the iterations of a loop in each run, or nothing for another block. */
  MeasuredBody(
      Context context,
      Map<FoldedBlock, Double> iterations,
      Names names,
      FittedNames fitted,
      PathPools pools)
      throws ModelException {
    this.context = context;
    this.iterations = iterations;
    this.names = names;
    this.fitted = fitted;
    SortedSet<String> notable = notableParts();
    Optional<String> pooled = pools.formulaOf(context);
    if (pooled.isPresent()) {
      String name = names.take(context.function + "_own");
      terms.add(name);
      constants.add(name + " = " + pooled.get());
    } else {
      addConstant("own", "", block -> block.own + rest(block, notable));
    }
    if (!terms.isEmpty()) {
      terms.set(0, WarmUp.bounded(terms.get(0), context));
    }
    for (String part : notable) {
      addConstant(Names.identifier(part), part, block -> block.parts.getOrDefault(part, 0.0));
    }
    for (Context child : context.children.values()) {
      if (!child.first.concurrent) {
        addCall(child);
      }
    }
    while (terms.size() > MOST_TERMS) {
      List<String> last = terms.subList(terms.size() - MOST_TERMS / 2, terms.size());
      String name = names.take(context.function + "_more");
      constants.add(name + " = " + String.join(" + ", last));
      last.clear();
      terms.add(0, name);
    }
  }

  boolean isOneName() {
    return terms.size() == 1 && !terms.get(0).contains(" ");
  }

  /** The sum between these two texts, and then the constants that it uses. */
  List<String> lines(String before, String after) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder(before).append(terms.isEmpty() ? "0" : terms.get(0));
    for (String term : terms.stream().skip(1).toList()) {
      if (line.length() + term.length() > LINE_LENGTH) {
        lines.add(line.toString());
        line = new StringBuilder("   ");
      }
      line.append(" + ").append(term);
    }
    lines.add(line.append(after).toString());
    lines.addAll(constants);
    return lines;
  }

  private SortedSet<String> notableParts() {
    SortedSet<String> notable = new TreeSet<>();
    for (Context.Sample sample : context.samples) {
      double least = NOTABLE * Math.abs(sample.block().total());
      sample.block().parts.entrySet().stream()
          .filter(part -> Math.abs(part.getValue()) > least)
          .forEach(part -> notable.add(part.getKey()));
    }
    return notable;
  }

  private static double rest(FoldedBlock block, SortedSet<String> notable) {
    return block.parts.entrySet().stream()
        .filter(part -> !notable.contains(part.getKey()))
        .mapToDouble(Map.Entry::getValue)
        .sum();
  }

  private void addConstant(String suffix, String origin, ToDoubleFunction<FoldedBlock> total)
      throws ModelException {
    List<Point> points = pointsOf(total);
    if (points.stream().anyMatch(point -> point.value() != 0)) {
      String name = names.take(context.function + "_" + suffix);
      terms.add(name);
      constants.add(
          name
              + " = "
              + fitted.formulaOf(name, points)
              + (origin.isEmpty() ? "" : "  " + Generator.comment(origin)));
    }
  }

  private void addCall(Context child) throws ModelException {
    String call = child.function + "()";
    List<String> step = List.of(child.name());
    List<Point> counts =
        pointsOf(block -> block.find(step).map(found -> found.executions).orElse(0.0));
    if (child.first.kind == FoldedBlock.Kind.PATH) {
      String factor = new Presence(child, context).factor();
      terms.add(factor.equals("1") ? call : factor + " * " + call);
    } else if (counts.stream().map(Point::value).distinct().count() < 2) {
      String count = Expression.numeral(counts.isEmpty() ? 0 : counts.get(0).value());
      terms.add(count.equals("1") ? call : count + " * " + call);
    } else {
      String name = names.take(child.function + "_count");
      terms.add(name + " * " + call);
      constants.add(name + " = " + fitted.formulaOf(name, counts));
    }
  }

  /** One execution's part of a total, in each run. */
  private List<Point> pointsOf(ToDoubleFunction<FoldedBlock> total) {
    return context.points(
        sample ->
            total.applyAsDouble(sample.block())
                / iterations.getOrDefault(sample.block(), sample.block().executions));
  }
}
