package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.fit.Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One block, as it is reached by one chain of blocks, in all runs. It becomes one function. */
final class Context {
  /** The block in one of the runs that executed it. */
  record Sample(Run run, FoldedBlock block) {}

  final @Nullable Context parent;
  final FoldedBlock first;
  final List<Sample> samples = new ArrayList<>();
  final SortedMap<String, Context> children = new TreeMap<>();
  String function = "";

  private Context(@Nullable Context parent, FoldedBlock first) {
    this.parent = parent;
    this.first = first;
  }

  /** The program's context. */
  static Context of(List<Run> runs) {
    Context program = new Context(null, runs.get(0).program());
    runs.forEach(run -> program.add(run, run.program()));
    return program;
  }

  private void add(Run run, FoldedBlock block) {
    samples.add(new Sample(run, block));
    block.children.forEach(
        (name, child) ->
            children.computeIfAbsent(name, key -> new Context(this, child)).add(run, child));
  }

  String name() {
    return first.context.isEmpty() ? "" : first.context.get(first.context.size() - 1);
  }

  /** The blocks that lead here, as text for comments and messages. */
  String chain() {
    return first.context.isEmpty() ? "the program" : String.join(" > ", first.context);
  }

  /** This context and all below it, each before its children. */
  Stream<Context> all() {
    return Stream.concat(Stream.of(this), children.values().stream().flatMap(Context::all));
  }

  /** The least deep match below this context, or else below the nearest one above that has any. */
  Optional<Context> nearest(Predicate<Context> wanted) {
    Optional<Context> below =
        all().filter(wanted).min(Comparator.comparingInt(each -> each.first.context.size()));
    return below.isPresent() || parent == null ? below : parent.nearest(wanted);
  }

  boolean captures(String value) {
    return samples.stream().anyMatch(sample -> sample.block.captures.containsKey(value));
  }

  /** One point for each run in which the measure has a value. */
  List<Point> points(ToDoubleFunction<Sample> measure) {
    return samples.stream()
        .map(sample -> new Point(sample.run.parameters(), measure.applyAsDouble(sample)))
        .filter(point -> Double.isFinite(point.value()))
        .toList();
  }
}
