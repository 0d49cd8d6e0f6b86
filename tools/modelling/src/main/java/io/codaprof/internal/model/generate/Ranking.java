package io.codaprof.internal.model.generate;

import io.codaprof.internal.model.fit.Fit;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.fit.Point;
import io.codaprof.internal.output.JsonReport;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.output.Sheet;
import io.codaprof.internal.output.Table;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Call paths by the growth of their own values, the fastest first and poor fits last. */
public record Ranking(String metric, String unit, int runs, List<Entry> entries) {
  /**
   * A call path.
   *
   * @param largest the most that it measured in any run
   * @param runs how many runs have it
   */
  public record Entry(List<String> path, Fit fit, double largest, int runs) {}

  private static final int JSON_VERSION = 1;
  private static final int SHOWN_STEPS = 3;

  /** Leaves out call paths that measured nothing. There is at least one run. */
  public static Ranking of(List<Run> runs, String metric, Fitting fitting) {
    List<Entry> entries = new ArrayList<>();
    for (Context context : Context.of(runs).all().toList()) {
      List<Point> points = context.points(sample -> sample.block().ownPerExecution());
      if (points.stream().anyMatch(point -> point.value() != 0)) {
        double largest = points.stream().mapToDouble(Point::value).max().orElseThrow();
        entries.add(new Entry(context.first.context, fitting.fit(points), largest, points.size()));
      }
    }
    entries.sort(
        Comparator.comparing((Entry entry) -> entry.fit.isPoor())
            .thenComparing(Entry::fit, Fit.BY_GROWTH.reversed())
            .thenComparingDouble(entry -> -entry.largest));
    return new Ranking(metric, runs.get(0).unit(), runs.size(), entries);
  }

  /** Writes a table of the first {@code top} call paths, or of all for 0. */
  public void writeText(int top, Appendable out) throws IOException {
    String title =
        "Growth of %s%s per process, without callees, in %s"
            .formatted(
                metric, unit.isEmpty() ? "" : " (" + unit + ")", NumberText.count(runs, "run"));
    out.append(Table.plain(title)).append('\n');
    Sheet<Entry> sheet = sheet(top);
    sheet.text().writeText(out);
    if (sheet.omitted() > 0) {
      out.append(NumberText.count(sheet.omitted(), "more call path"))
          .append(": see 'coda model rank --top 0'.\n");
    }
  }

  /** One document for the rankings of several metrics. */
  public static void writeJson(List<Ranking> rankings, int top, Writer out) throws IOException {
    Sheet<Ranking> metrics =
        new Sheet<>(rankings)
            .field("metric", Ranking::metric)
            .field("unit", Ranking::unit)
            .field("runs", Ranking::runs)
            .field("call_paths", ranking -> ranking.sheet(top));
    new JsonReport("coda-model-rank", JSON_VERSION, Double::toString)
        .put("metrics", metrics)
        .write(out);
  }

  private Sheet<Entry> sheet(int top) {
    return new Sheet<>("", entries, top == 0 ? entries.size() : top)
        .field("path", Entry::path)
        .field("growth", entry -> entry.fit.growth())
        .left("Growth", entry -> entry.fit.isPoor() ? "unclear" : entry.fit.growth())
        .column("formula", "Formula", Sheet.Style.TEXT, entry -> entry.fit.formula())
        .field("error", entry -> entry.fit.error())
        .right("Error", entry -> NumberText.percent(entry.fit.error()))
        .field("poor", entry -> entry.fit.isPoor())
        .column("largest", "Largest", Sheet.Style.REAL, Entry::largest)
        .column("runs", "Runs", Sheet.Style.COUNT, Entry::runs)
        .left("Call path", entry -> label(entry.path, top == 0 ? entry.path.size() : SHOWN_STEPS));
  }

  private static String label(List<String> path, int mostSteps) {
    int hidden = Math.max(0, path.size() - mostSteps);
    String steps = String.join(" > ", path.subList(hidden, path.size()));
    return path.isEmpty() ? "(the program)" : (hidden > 0 ? "... > " : "") + steps;
  }
}
