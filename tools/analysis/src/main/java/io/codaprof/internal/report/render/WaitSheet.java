package io.codaprof.internal.report.render;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.CubeFile;
import io.codaprof.analysis.CubeFileException;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Analysed;
import io.codaprof.internal.analysis.PathLabel;
import io.codaprof.internal.analysis.Progress;
import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.analysis.WaitKind;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.profile.MetricDef;
import io.codaprof.internal.report.OtherLibrary;
import io.codaprof.internal.report.OwnValues;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.Scope;
import io.codaprof.internal.report.TracedWaits;
import io.codaprof.internal.report.WaitSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The time in MPI, divided into waiting and transfer. */
final class WaitSheet {
  /** In the order of {@link WaitSplit#PARTS}. */
  private static final List<String> HEADINGS =
      List.of("late sender", "late receiver", "at barrier", "in collective", "transfer");

  private WaitSheet() {}

  static Sheet<CallPath> of(CubeFile file, Metric metric, Scope scope, int limit)
      throws IOException {
    Map<Metric, OwnValues> parts = WaitSplit.read(file);
    if (parts.isEmpty()) {
      throw lacks(file, "does not tell waiting from transfer");
    }
    if (!ReportMetrics.isTime(metric)) {
      throw new CubeFileException("--view waits has its own columns, so leave --metric out.");
    }
    OwnValues time = new OwnValues(file, metric, Progress.NONE);
    List<CallPath> calls =
        scope.paths().stream()
            .filter(path -> Activity.of(path.region()) == Activity.MPI)
            .sorted(Comparator.comparingDouble(path -> -time.of(List.of(path))))
            .toList();
    Sheet<CallPath> sheet =
        new Sheet<>(
                Analysed.is(file)
                    ? "Seconds in MPI, and waiting for other ranks"
                    : "Seconds in MPI, and estimates of the initial threads' part",
                calls,
                limit)
            .field("call_path", CallPath::id)
            .field("region", path -> path.region().name())
            .field("caller", WaitSheet::caller)
            .column("time", "in MPI", Sheet.Style.REAL, path -> time.of(List.of(path)));
    parts.forEach(
        (part, own) ->
            sheet.column(
                part.name(), heading(part), Sheet.Style.REAL, path -> own.of(List.of(path))));
    ShortNames names = ShortNames.of(file);
    return sheet.left(
        "call", path -> path.region().name() + " in " + names.withoutPackages(caller(path)));
  }

  /** The summary's line, if the run has an analysed trace or the estimates. */
  static List<String> overview(CubeFile file, Scope scope, TracedWaits traced) throws IOException {
    List<String> items = new ArrayList<>();
    if (traced.exist()) {
      for (WaitKind kind : WaitKind.values()) {
        double seconds = traced.of(List.of(kind.waiting())).whole();
        if (seconds >= 0.005) {
          items.add(lowerFirst(kind.title()) + " " + NumberText.ratio(seconds) + " s");
        }
      }
      return items.isEmpty()
          ? List.of()
          : ReportText.wrap("", "In MPI, traced: " + String.join(", ", items));
    }
    WaitSplit.read(file)
        .forEach(
            (part, own) -> {
              double seconds = own.of(scope.paths());
              if (seconds >= 0.005) {
                items.add(heading(part) + " " + NumberText.ratio(seconds) + " s");
              }
            });
    return items.isEmpty() ? List.of() : List.of("In MPI, estimated: " + String.join(", ", items));
  }

  static CubeFileException lacks(CubeFile file, String what) {
    if (OtherLibrary.ran(file)) {
      return new CubeFileException("%s %s: %s".formatted(file.path(), what, OtherLibrary.REASON));
    }
    return new CubeFileException(
        "%s %s. That needs a complete run on several ranks, under the agent of this Coda."
            .formatted(file.path(), what));
  }

  private static String heading(Metric part) {
    int estimate = MetricDef.indexOf(WaitSplit.PARTS, part.name());
    return estimate < 0
        ? lowerFirst(part.displayName()).replace("wait ", "")
        : HEADINGS.get(estimate);
  }

  private static String lowerFirst(String title) {
    return Character.toLowerCase(title.charAt(0)) + title.substring(1);
  }

  private static String caller(CallPath path) {
    return path.parent().map(PathLabel::of).orElse("");
  }
}
