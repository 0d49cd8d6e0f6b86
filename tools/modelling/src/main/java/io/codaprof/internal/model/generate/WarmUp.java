package io.codaprof.internal.model.generate;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.InferredRegions;
import io.codaprof.internal.analysis.Trees;
import io.codaprof.internal.model.language.Expression;
import io.codaprof.internal.profile.Inferred;
import io.codaprof.internal.profile.MetricDef;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The shares of each measured call path's own time that a process pays once, however long it runs.
 */
final class WarmUp {
  /** The names of the two blocks that collect this time. Stored models refer to them. */
  static final String START_UP = "<start-up>";

  static final String JIT = "<JIT warm-up>";

  static final List<String> BLOCKS = List.of(START_UP, JIT);

  /** Compiled code would still need about a tenth of the interpreter's time. */
  private static final double AVOIDABLE = 0.9;

  /** The JIT takes up a hot method long before it has run for so many seconds. */
  private static final double PATIENCE = 0.1;

  private final double[] startUp;
  private final double[] jit;

  /**
   * @param uncompiled the methods whose time in the interpreter is a steady cost
   */
  WarmUp(CubeFile file, Set<String> uncompiled) throws IOException {
    double[] time = own(file, MetricDef.TIME);
    double[] interpreted = own(file, Inferred.INTERPRETED_TIME);
    double[] whole = new double[time.length];
    boolean[] starting = new boolean[time.length];
    startUp = new double[time.length];
    jit = new double[time.length];
    for (CallPath path : Trees.preOrder(file.roots())) {
      int id = path.id();
      int measured = InferredRegions.measured(path).id();
      starting[id] =
          path.region().name().matches("MPI_Init(_thread)?")
              || InferredRegions.hasCause(path.region(), Inferred.Cause.CLASS_LOADING)
              || path.parent().filter(caller -> starting[caller.id()]).isPresent();
      whole[measured] += time[id];
      if (starting[id]) {
        startUp[measured] += time[id];
      } else if (!uncompiled.contains(InferredRegions.plainName(path.region()))) {
        jit[measured] += AVOIDABLE * Math.min(time[id], interpreted[id]);
      }
    }
    for (int id = 0; id < time.length; id++) {
      // One sample can cover all of a short block, whose steady cost is still not 0.
      double most = starting[id] ? 1 : AVOIDABLE;
      startUp[id] = whole[id] > 0 ? Math.min(most, startUp[id] / whole[id]) : 0;
      jit[id] = whole[id] > 0 ? Math.min(most - startUp[id], jit[id] / whole[id]) : 0;
    }
  }

  /** Whether the metric is a time that a program's own code spends. */
  static boolean isPartOf(String metric) {
    return List.of(MetricDef.TIME.name(), Inferred.CPU_TIME.name(), "jvm:::cpu_time")
        .contains(metric);
  }

  static boolean isKnownIn(CubeFile file) {
    return file.metric(Inferred.INTERPRETED_TIME.name()).isPresent();
  }

  /** The methods that ran long, and mostly in the interpreter. */
  static Set<String> uncompiledIn(CubeFile file) throws IOException {
    Set<String> names = new HashSet<>();
    if (isKnownIn(file)) {
      double[] time = own(file, MetricDef.TIME);
      double[] interpreted = own(file, Inferred.INTERPRETED_TIME);
      double least = PATIENCE * Folding.processesOf(file);
      for (CallPath path : file.callPaths()) {
        if (interpreted[path.id()] > Math.max(least, time[path.id()] / 2)) {
          names.add(InferredRegions.plainName(path.region()));
        }
      }
    }
    return names;
  }

  /** Keeps the two blocks from following their noise beyond the runs. Other terms are unchanged. */
  static String bounded(String term, Context context) {
    DoubleSummaryStatistics measured =
        context.samples.stream()
            .mapToDouble(each -> each.block().perExecution())
            .summaryStatistics();
    if (context.first.context.equals(List.of(JIT))) {
      return "min(%s, %s)".formatted(term, Expression.numeral(measured.getMax()));
    }
    // Start-up can fall with the number of ranks, which may share a JVM, but not with the input.
    return context.first.context.equals(List.of(START_UP))
            && context.samples.stream().map(each -> each.block().executions).distinct().count() == 1
        ? "max(%s, %s)".formatted(term, Expression.numeral(measured.getMin()))
        : term;
  }

  double startUpShare(CallPath path) {
    return startUp[path.id()];
  }

  double jitShare(CallPath path) {
    return jit[path.id()];
  }

  private static double[] own(CubeFile file, MetricDef wanted) throws IOException {
    Optional<Metric> metric = file.metric(wanted.name());
    return metric.isPresent()
        ? MeasuredValues.own(file, metric.get())
        : new double[file.callPaths().size()];
  }
}
