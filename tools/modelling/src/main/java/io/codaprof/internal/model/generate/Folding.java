package io.codaprof.internal.model.generate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CodeRegion;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.model.language.ModelException;
import io.codaprof.internal.profile.Attributes;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.profile.ModelMarks;
import io.codaprof.internal.profile.RegionDef;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  private final boolean wallTime;
  private final double processes;
  private final double[] values;
  private final double[] visits;

  private Folding(CubeFile file, String metric, boolean annotated, Set<String> leftOut)
      throws IOException {
    this.file = file;
    this.annotated = annotated;
    wallTime = metric.equals(MetricDef.TIME.name());
    String stated = file.attributes().getOrDefault(Attributes.PROCESSES, "");
    processes = stated.matches("[1-9][0-9]{0,8}") ? Integer.parseInt(stated) : file.groups().size();
    values = MeasuredValues.of(file, summed(metric));
    file.callPaths().stream()
        .filter(path -> leftOut.contains(path.region().name()))
        .forEach(path -> values[path.id()] = 0);
    visits = annotated ? MeasuredValues.of(file, summed(MetricDef.VISITS.name())) : new double[0];
  }

  public static boolean isAnnotated(CubeFile file) {
    return file.callPaths().stream()
        .map(path -> kindOf(path.region()))
        .anyMatch(kind -> kind.equals(ModelMarks.BLOCK) || kind.equals(ModelMarks.LOOP));
  }

  /**
   * The program's block.
   *
   * @param annotated whether only annotated regions become blocks, and not every call path
   * @param leftOut the names of the regions whose own values do not count
   */
  public static FoldedBlock fold(
      CubeFile file, String metric, boolean annotated, Set<String> leftOut) throws IOException {
    return new Folding(file, metric, annotated, leftOut).fold();
  }

  private FoldedBlock fold() throws IOException {
    FoldedBlock program = new FoldedBlock(List.of(), FoldedBlock.Kind.PROGRAM, "", false);
    program.executions = processes;
    Map<Integer, Place> places = new HashMap<>();
    for (CallPath path : Trees.preOrder(file.roots())) {
      if (!MeasuredValues.isMeasured(path)) {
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
      if (place.part.isEmpty()) {
        place.block.own += values[path.id()];
      } else {
        place.block.parts.merge(place.part, values[path.id()], Double::sum);
      }
    }
    return program;
  }

  private Place enter(Place caller, CallPath path) throws IOException {
    String kind = kindOf(path.region());
    Map<String, String> marks = path.region().attributes();
    String name = marks.getOrDefault(ModelMarks.NAME, path.region().name());
    if (kind.equals(ModelMarks.VALUE)) {
      capture(caller.block, name, path);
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
