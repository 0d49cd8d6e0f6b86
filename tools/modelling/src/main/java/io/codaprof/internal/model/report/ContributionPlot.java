package io.codaprof.internal.model.report;

import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.model.report.Contributions.Row;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.plot.Svg;
import io.codaprof.internal.plot.Svg.Anchor;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** A waterfall: each bar begins where its sibling ended, so the children span their parent. */
record ContributionPlot(ModelValue prediction, List<Row> rows) {
  private static final int WIDTH = 900;
  private static final int MARGIN = 16;
  private static final int LEFT = 360;
  private static final int RIGHT = 730;
  private static final int TOP = 58;
  private static final int LINE = 20;
  private static final int INDENT = 12;
  private static final int DEEPEST_INDENT = 16;

  String document() {
    double[] starts = starts();
    ShortNames labels = new ShortNames(rows.stream().map(Row::label).toList());
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    for (int i = 0; i < starts.length; i++) {
      range.accept(starts[i]);
      range.accept(starts[i] + rows.get(i).value());
    }
    double span = range.getMax() - range.getMin();
    double scale = span == 0 ? 0 : (RIGHT - LEFT) / span;
    double zero = LEFT - scale * range.getMin();
    int bottom = TOP + LINE * rows.size();
    Svg svg = new Svg(WIDTH, bottom + 30, "The terms of " + prediction.headline());
    String facts =
        ReportFormat.metricLine(prediction.scenario)
            + ". "
            + ReportFormat.assignments(prediction.parameters());
    svg.text(
        WIDTH / 2.0, 42, Anchor.MIDDLE, Svg.shorten(facts, (int) (WIDTH / Svg.CHARACTER_WIDTH)));
    for (int quarter = 0; quarter <= 4 && prediction.value != 0; quarter++) {
      double x = zero + scale * prediction.value * quarter / 4;
      svg.line(x, TOP, x, bottom, Svg.GRID);
      if (quarter == 0 || scale * Math.abs(prediction.value) > 160) {
        svg.text(x, bottom + 16, Anchor.MIDDLE, 25 * quarter + "%");
      }
    }
    for (int i = 0; i < starts.length; i++) {
      Row row = rows.get(i);
      double y = TOP + LINE * i;
      double x = MARGIN + INDENT * Math.min(row.depth(), DEEPEST_INDENT);
      String label = labels.fit(row.label(), (int) ((LEFT - x) / Svg.CHARACTER_WIDTH));
      svg.text(x, y + 14, Anchor.START, label);
      boolean split = i + 1 < starts.length && rows.get(i + 1).depth() > row.depth();
      svg.box(
          zero + scale * Math.min(starts[i], starts[i] + row.value()),
          y + 3,
          Math.max(1, scale * Math.abs(row.value())),
          LINE - 6,
          Svg.colour(row.value() < 0 ? 1 : split ? 5 : 0),
          row.label());
      svg.text(RIGHT + 60, y + 14, Anchor.END, NumberText.percent(row.value() / prediction.value));
      svg.text(WIDTH - MARGIN, y + 14, Anchor.END, ReportFormat.numeral(row.value()));
    }
    return svg.document();
  }

  private double[] starts() {
    double[] starts = new double[rows.size()];
    double[] next = new double[rows.size() + 1];
    for (int i = 0; i < starts.length; i++) {
      Row row = rows.get(i);
      starts[i] = next[row.depth()];
      next[row.depth() + 1] = starts[i];
      next[row.depth()] += row.value();
    }
    return starts;
  }
}
