package io.codaprof.internal.report.render;

import static io.codaprof.internal.output.Sheet.Style.COUNT;
import static io.codaprof.internal.output.Sheet.Style.REAL;
import static io.codaprof.internal.output.Sheet.Style.TEXT;

import io.codaprof.analysis.CallPath;
import io.codaprof.analysis.Metric;
import io.codaprof.internal.analysis.Activity;
import io.codaprof.internal.analysis.Processes;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.report.ReportMetrics;
import io.codaprof.internal.report.ThreadLoad;
import java.util.List;

/** The view of threads. */
final class ThreadSheet {
  private ThreadSheet() {}

  static Sheet<ThreadLoad> of(Metric metric, List<ThreadLoad> loads, int limit) {
    boolean records = loads.stream().anyMatch(row -> row.split().isEmpty());
    String title =
        "Threads, with the region of their largest own value"
            + (records ? "; a standout is also part of a row above" : "");
    Sheet.Style style = ReportText.style(metric);
    Sheet<ThreadLoad> sheet =
        new Sheet<>(title, loads, limit)
            .column(
                "rank", "", COUNT, row -> row.rank().isEmpty() ? Double.NaN : row.rank().getAsInt())
            .right(
                "rank",
                row ->
                    row.rank().isEmpty()
                        ? Processes.label(row.location().group())
                        : Integer.toString(row.rank().getAsInt()))
            .column("name", "name", TEXT, ThreadLoad::name)
            .column("kind", "kind", TEXT, ThreadLoad::kind)
            .column("threads", "threads", COUNT, ThreadLoad::threads)
            .column("total", ReportText.heading("total", metric), style, ThreadLoad::total);
    for (Activity activity : Activity.values()) {
      boolean shown =
          ReportMetrics.isTime(metric) && loads.stream().anyMatch(row -> row.value(activity) > 0);
      sheet.column(
          ReportText.key(activity),
          shown ? activity.label() : "",
          style,
          row -> row.value(activity));
    }
    return sheet
        .column("in_region", "in region", style, ThreadLoad::inPath)
        .column("peers_in_region", "peers", REAL, ThreadLoad::peersInPath)
        .column("region", "region", TEXT, row -> row.path().map(p -> p.region().name()).orElse(""))
        .column(
            "call_path",
            "",
            COUNT,
            row -> row.path().map(CallPath::id).map(Integer::doubleValue).orElse(Double.NaN))
        .column(
            "location", "", COUNT, row -> row.split().isEmpty() ? Double.NaN : row.location().id());
  }
}
