package io.codaprof.internal.report.render;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.Predicted;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.reader.PathSums;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.TracedWaits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** The call paths with most of the critical path, the waiting and the delay costs. */
public final class Delays {
  private static final int PATH_WIDTH = 76;

  /** The tables by their keys in JSON. Empty for a profile. */
  final Map<String, Sheet<?>> sheets = new LinkedHashMap<>();

  public Delays(CubeFile file, Scope scope, int limit) throws IOException {
    if (Predicted.is(file) || Analysed.is(file)) {
      add(file, scope, limit, Predicted.CRITICAL_PATH, "Critical path: %s");
      add(file, scope, limit, Predicted.WAIT_TIME, "Waiting for other ranks: %s of the MPI time");
    }
    if (Analysed.is(file)) {
      try (TracedWaits traced = TracedWaits.open(file, scope)) {
        add(
            file,
            scope,
            limit,
            "waiting",
            traced.of(WaitKind.allWaiting())::own,
            "Waiting for other ranks: %s");
        add(
            file,
            scope,
            limit,
            "delay_costs",
            traced.of(WaitKind.allCosts())::own,
            "Delay costs, direct and handed on: %s");
      }
    }
  }

  /** Each table after an empty line and its heading. */
  public List<String> lines(UnaryOperator<String> bold) {
    List<String> lines = new ArrayList<>();
    for (Sheet<?> sheet : sheets.values()) {
      lines.addAll(List.of("", bold.apply(sheet.title())));
      List<String> table = sheet.text().lines();
      if (table.size() > 1) {
        table.forEach(line -> lines.add("  " + line));
      }
    }
    return lines;
  }

  private void add(CubeFile file, Scope scope, int limit, MetricDef wanted, String title)
      throws IOException {
    Optional<Metric> metric = file.metric(wanted.name()).filter(PathSums::isSummable);
    if (metric.isEmpty()) {
      return;
    }
    double[] own = PathSums.exclusive(file, metric.get(), file.locations(), Progress.NONE);
    add(file, scope, limit, wanted.name(), path -> own[path.id()], title);
  }

  private void add(
      CubeFile file,
      Scope scope,
      int limit,
      String key,
      ToDoubleFunction<CallPath> own,
      String title) {
    List<CallPath> paths =
        scope.paths().stream()
            .filter(path -> own.applyAsDouble(path) > 0)
            .sorted(Comparator.comparingDouble(path -> -own.applyAsDouble(path)))
            .toList();
    ShortNames names = ShortNames.of(file);
    double whole = paths.stream().mapToDouble(path -> own.applyAsDouble(path)).sum();
    sheets.put(
        key,
        new Sheet<>(title.formatted(NumberText.seconds(whole)), paths, limit)
            .column("call_path", "", Sheet.Style.COUNT, CallPath::id)
            .column("region", "", Sheet.Style.TEXT, path -> path.region().name())
            .column("exclusive", "own s", Sheet.Style.REAL, path -> own.applyAsDouble(path))
            .column("share", "%", Sheet.Style.SHARE, path -> own.applyAsDouble(path) / whole)
            .column("", "call path", Sheet.Style.TEXT, path -> withCallers(path, names)));
  }

  private static String withCallers(CallPath path, ShortNames names) {
    String text = names.withoutPackages(PathLabel.of(path));
    for (CallPath at = path.parent().orElse(null);
        at != null && at.parent().isPresent();
        at = at.parent().get()) {
      String longer = names.withoutPackages(PathLabel.of(at)) + " > " + text;
      if (longer.length() + "... > ".length() > PATH_WIDTH) {
        return "... > " + text;
      }
      text = longer;
    }
    return text;
  }
}
