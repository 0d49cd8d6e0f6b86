package io.codaprof.internal.model.generate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Folds the call tree of a profile into a tree of blocks. */
public final class Folding {
  /** Keeps the recursion over blocks, and over a model's functions, within the stack. */
  private static final int DEEPEST = 300;

  /**
   * Where a call path's values go.
   *
   * @param part the outermost unannotated callee of the block, or empty in the block itself
   */
  private record Place(FoldedBlock block, String part) {}

  private final CubeFile file;
  private final boolean annotated;
  private final FoldingRules rules;
  private final boolean wallTime;
  private final boolean cpuTime;
  private final double processes;
  private final double[] values;
  private final double[] visits;

  private Folding(CubeFile file, String metric, FoldingRules rules) throws IOException {
    this.file = file;
    this.rules = rules;
    annotated = rules.annotated();
    cpuTime = metric.equals(Inferred.CPU_TIME.name());
    wallTime = metric.equals(MetricDef.TIME.name());
    processes = processesOf(file);
    values = MeasuredValues.of(file, summed(metric));
    file.callPaths().stream()
        .filter(path -> rules.leftOut().contains(path.region().name()))
        .forEach(path -> values[path.id()] = 0);
    visits = annotated ? MeasuredValues.of(file, summed(MetricDef.VISITS.name())) : new double[0];
  }

  public static boolean isAnnotated(CubeFile file) {
    return file.callPaths().stream()
        .map(path -> kindOf(path.region()))
        .anyMatch(kind -> kind.equals(ModelMarks.BLOCK) || kind.equals(ModelMarks.LOOP));
  }

  static int processesOf(CubeFile file) throws IOException {
    String stated = file.attributes().getOrDefault(Attributes.PROCESSES, "");
    return stated.matches("[1-9][0-9]{0,8}") ? Integer.parseInt(stated) : file.groups().size();
  }

  /** The program's block. */
  static FoldedBlock fold(CubeFile file, String metric, FoldingRules rules) throws IOException {
    return new Folding(file, metric, rules).fold();
  }

  private FoldedBlock fold() throws IOException {
    FoldedBlock program = new FoldedBlock(List.of(), FoldedBlock.Kind.PROGRAM, "", false);
    program.executions = processes;
    WarmUp warmUp = rules.steady() ? new WarmUp(file, rules.uncompiled()) : null;
    boolean[] onOtherThreads = new boolean[values.length];
    Map<Integer, Place> places = new HashMap<>();
    for (CallPath path : Trees.preOrder(file.roots())) {
      if (cpuTime ? path.region().isInferred() : !MeasuredValues.isMeasured(path)) {
        continue;
      }
      Place caller = path.parent().map(up -> places.get(up.id())).orElse(new Place(program, ""));
      Place place =
          path.parent().isEmpty() && is(path, RegionDef.ROOT) ? caller : enter(caller, path);
      places.put(path.id(), place);
      if (kindOf(path.region()).equals(ModelMarks.VALUE)) {
        // A capture is no visit.
        continue;
      }
      onOtherThreads[path.id()] =
          place.block.concurrent || path.parent().filter(up -> onOtherThreads[up.id()]).isPresent();
      double value = values[path.id()];
      if (warmUp != null && !onOtherThreads[path.id()]) {
        double startUp = value * warmUp.startUpShare(path);
        double jit = value * warmUp.jitShare(path);
        paidOnce(program, WarmUp.START_UP).own += startUp;
        paidOnce(program, WarmUp.JIT).own += jit;
        value -= startUp + jit;
      }
      if (place.part.isEmpty()) {
        place.block.own += value;
      } else {
        place.block.parts.merge(place.part, value, Double::sum);
      }
    }
    return program;
  }

  private FoldedBlock paidOnce(FoldedBlock program, String name) {
    FoldedBlock.Kind kind = annotated ? FoldedBlock.Kind.MODEL : FoldedBlock.Kind.PATH;
    FoldedBlock block = program.child(name, kind, "", false);
    block.executions = processes;
    return block;
  }

  private Place enter(Place caller, CallPath path) throws IOException {
    String kind = kindOf(path.region());
    Map<String, String> marks = path.region().attributes();
    String name = marks.getOrDefault(ModelMarks.NAME, path.region().name());
    if (kind.equals(ModelMarks.VALUE)) {
      capture(caller.block, name, path);
      return caller;
    }
    if (kind.isEmpty() && rules.merged().contains(name)) {
      return caller;
    }
    boolean beside = wallTime && (is(path, RegionDef.THREADS) || is(path, RegionDef.ASYNC));
    boolean isBlock = !annotated || beside || !kind.isEmpty();
    if (!isBlock || caller.block.context.size() == DEEPEST) {
      return caller.part.isEmpty() ? new Place(caller.block, name) : caller;
    }
    if (!annotated) {
      // Parameters, such as a size or a peer, would make other call paths of each run.
      FoldedBlock block =
          caller.block.child(path.region().name(), FoldedBlock.Kind.PATH, "", beside);
      block.executions = processes;
      return new Place(block, "");
    }
    FoldedBlock block =
        caller.block.child(
            name,
            kind.equals(ModelMarks.LOOP) ? FoldedBlock.Kind.LOOP : FoldedBlock.Kind.MODEL,
            marks.getOrDefault(ModelMarks.EXPRESSION, ""),
            beside);
    marks.forEach(
        (key, text) -> {
          if (key.startsWith(ModelMarks.VARIANT_PREFIX)) {
            block.variants.add(text);
          }
        });
    block.executions += visits[path.id()];
    return new Place(block, "");
  }

  private void capture(FoldedBlock block, String name, CallPath path) throws IOException {
    if (annotated && visits[path.id()] > 0) {
      FoldedBlock.Capture capture =
          new FoldedBlock.Capture(
              visits[path.id()],
              cells(ModelMarks.SUM, path).sum(),
              cells(ModelMarks.MIN, path).min().orElse(0),
              cells(ModelMarks.MAX, path).max().orElse(0));
      block.captures.merge(name, capture, FoldedBlock.Capture::plus);
    }
  }

  private DoubleStream cells(MetricDef metric, CallPath path) throws IOException {
    Metric stored = file.metric(metric.name()).orElseThrow(() -> lacking(metric.name()));
    return Arrays.stream(file.exclusive(stored, path)).filter(cell -> !Double.isNaN(cell));
  }

  private Metric summed(String name) throws ModelException {
    Optional<Metric> metric = file.metric(name).filter(each -> each.kind().isSum());
    return metric.orElseThrow(() -> lacking(name));
  }

  private ModelException lacking(String name) {
    return new ModelException(
        "%s has no summed metric '%s'. It has %s."
            .formatted(
                file.path(),
                name,
                file.metrics().stream()
                    .filter(each -> each.kind().isSum())
                    .map(Metric::name)
                    .collect(Collectors.joining(", "))));
  }

  private static String kindOf(CodeRegion region) {
    return region.attributes().getOrDefault(ModelMarks.KIND, "");
  }

  private static boolean is(CallPath path, RegionDef region) {
    return path.region().name().equals(region.name())
        && path.region().paradigm().equals(region.paradigm());
  }
}
