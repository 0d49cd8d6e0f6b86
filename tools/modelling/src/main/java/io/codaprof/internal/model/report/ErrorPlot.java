package io.codaprof.internal.model.report;

import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.model.report.ModelErrors.Row;
import io.codaprof.internal.model.report.ModelErrors.RunErrors;
import io.codaprof.internal.plot.Svg;
import io.codaprof.internal.plot.Svg.Anchor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A line for each of the largest sub-models, with a dot at its error in each run. */
record ErrorPlot(Scenario scenario, List<RunErrors> comparisons, int top) {
  private static final int WIDTH = 900;
  private static final int LEFT = 280;
  private static final int RIGHT = 860;
  private static final int TOP = 40;
  private static final int LINE = 24;
  private static final int LEGEND_LINE = 18;
  private static final int LEGEND_COLUMNS = 3;
  private static final int LONGEST_LABEL = 37;

  /** How far the axis may reach to either side, in per cent. */
  private static final List<Integer> REACHES = List.of(4, 10, 20, 50, 100);

  private record Mark(int run, Row row) {}

  String document() {
    List<List<Mark>> lines = lines();
    ShortNames labels =
        new ShortNames(lines.stream().map(line -> line.get(0).row.label()).toList());
    ShortNames runs = new ShortNames(comparisons.stream().map(each -> each.run().name()).toList());
    double worst =
        lines.stream()
            .flatMap(List::stream)
            .mapToDouble(mark -> 100 * Math.abs(mark.row.error()))
            .max()
            .orElse(0);
    int reach = REACHES.stream().filter(each -> each >= worst).findFirst().orElse(100);
    int bottom = TOP + LINE * lines.size();
    int legend = bottom + 62;
    int legendLines = (comparisons.size() + LEGEND_COLUMNS - 1) / LEGEND_COLUMNS;
    String title = "The errors of " + scenario.file().getFileName() + " in " + scenario.metric();
    Svg svg = new Svg(WIDTH, legend + LEGEND_LINE * legendLines, title);
    for (int step = -2; step <= 2; step++) {
      double x = across(step / 2.0);
      String beyond = worst <= reach ? "" : step == 2 ? "≥ " : step == -2 ? "≤ " : "";
      svg.line(x, TOP, x, bottom, step == 0 ? "#555" : Svg.GRID);
      svg.text(
          x, bottom + 16, Anchor.MIDDLE, beyond + (step > 0 ? "+" : "") + reach * step / 2 + "%");
    }
    svg.text(across(0), bottom + 36, Anchor.MIDDLE, "(predicted − measured) / measured");
    for (int i = 0; i < lines.size(); i++) {
      double y = TOP + LINE * (i + 0.5);
      String label = lines.get(i).get(0).row.label();
      svg.line(LEFT, y, RIGHT, y, Svg.GRID);
      svg.text(LEFT - 12, y + 4, Anchor.END, labels.fit(label, LONGEST_LABEL));
      for (Mark mark : lines.get(i)) {
        // Runs with one error would hide each other.
        double shift = 12 * ((mark.run + 0.5) / comparisons.size() - 0.5);
        String tip = label + " in " + nameOf(mark.run) + ": " + mark.row.errorText();
        dot(svg, across(100 * mark.row.error() / reach), y + shift, mark.run, tip);
      }
    }
    for (int run = 0; run < comparisons.size(); run++) {
      int x = 30 + run % LEGEND_COLUMNS * (WIDTH - 30) / LEGEND_COLUMNS;
      int y = legend + run / LEGEND_COLUMNS * LEGEND_LINE;
      dot(svg, x, y - 4, run, "");
      svg.text(x + 10, y, Anchor.START, runs.fit(nameOf(run), LONGEST_LABEL));
    }
    return svg.document();
  }

  private List<List<Mark>> lines() {
    Map<String, List<Mark>> byLabel = new LinkedHashMap<>();
    for (int run = 0; run < comparisons.size(); run++) {
      for (Row row : comparisons.get(run).rows()) {
        if (!Double.isNaN(row.error())) {
          byLabel.computeIfAbsent(row.label(), key -> new ArrayList<>()).add(new Mark(run, row));
        }
      }
    }
    List<List<Mark>> lines = new ArrayList<>();
    byLabel.values().stream()
        .filter(marks -> !marks.get(0).row.isValue())
        .sorted(Comparator.comparingDouble(marks -> -largestShare(marks)))
        .limit(top)
        .forEach(lines::add);
    byLabel.values().stream().filter(marks -> marks.get(0).row.isValue()).forEach(lines::add);
    return lines;
  }

  private static double largestShare(List<Mark> marks) {
    return marks.stream().mapToDouble(mark -> mark.row.share()).max().orElse(0);
  }

  private String nameOf(int run) {
    return comparisons.get(run).run().name();
  }

  /** The axis runs from -1 to 1. What lies beyond is drawn at its end. */
  private static double across(double position) {
    return LEFT + (RIGHT - LEFT) * (1 + Math.max(-1, Math.min(1, position))) / 2;
  }

  private static void dot(Svg svg, double x, double y, int run, String tip) {
    boolean hollow = run / Svg.COLOURS.size() % 2 == 1;
    svg.dot(x, y, Svg.colour(run), hollow ? "white" : Svg.colour(run), tip);
  }
}
