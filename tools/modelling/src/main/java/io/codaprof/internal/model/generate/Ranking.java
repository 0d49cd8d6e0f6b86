package io.codaprof.internal.model.generate;

import com.google.gson.stream.JsonWriter;
import io.codaprof.internal.analysis.NumberText;
import io.codaprof.internal.analysis.Table;
import io.codaprof.internal.model.fit.Fit;
import io.codaprof.internal.model.fit.Fitting;
import io.codaprof.internal.model.fit.Point;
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

  /** The first call paths, or all for 0. */
  public void writeText(int top, Appendable out) throws IOException {
    String title =
        "Growth of %s%s per process, without callees, in %s"
            .formatted(
                metric, unit.isEmpty() ? "" : " (" + unit + ")", NumberText.count(runs, "run"));
    out.append(Table.plain(title)).append('\n');
    Table table =
        new Table(
            Table.text("Growth"),
            Table.text("Formula"),
            Table.number("Error"),
            Table.number("Largest"),
            Table.number("Runs"),
            Table.text("Call path"));
    List<Entry> shown = first(top);
    for (Entry entry : shown) {
      int hidden = top == 0 ? 0 : Math.max(0, entry.path.size() - SHOWN_STEPS);
      String steps = String.join(" > ", entry.path.subList(hidden, entry.path.size()));
      table.add(
          entry.fit.isPoor() ? "unclear" : entry.fit.growth(),
          entry.fit.formula(),
          NumberText.percent(entry.fit.error()),
          NumberText.real(entry.largest),
          NumberText.count(entry.runs),
          entry.path.isEmpty() ? "(the program)" : (hidden > 0 ? "... > " : "") + steps);
    }
    table.writeText(out);
    if (shown.size() < entries.size()) {
      out.append(NumberText.count(entries.size() - shown.size(), "more call path"))
          .append(": see 'coda model rank --top 0'.\n");
    }
  }

  /** One document for the rankings of several metrics. */
  public static void writeJson(List<Ranking> rankings, int top, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    json.beginObject().name("format").value("coda-model-rank");
    json.name("version").value(JSON_VERSION).name("metrics").beginArray();
    for (Ranking ranking : rankings) {
      json.beginObject().name("metric").value(ranking.metric).name("unit").value(ranking.unit);
      json.name("runs").value(ranking.runs).name("call_paths").beginArray();
      for (Entry entry : ranking.first(top)) {
        json.beginObject().name("path").beginArray();
        for (String step : entry.path) {
          json.value(step);
        }
        Fit fit = entry.fit;
        json.endArray().name("growth").value(fit.growth()).name("formula").value(fit.formula());
        json.name("error").value(Double.isNaN(fit.error()) ? null : (Number) fit.error());
        json.name("poor").value(fit.isPoor()).name("largest").value(entry.largest);
        json.name("runs").value(entry.runs).endObject();
      }
      json.endArray().endObject();
    }
    json.endArray().endObject().flush();
    out.write('\n');
  }

  private List<Entry> first(int top) {
    return top == 0 ? entries : entries.subList(0, Math.min(top, entries.size()));
  }
}
