package io.codaprof.internal.model.report;

import io.codaprof.internal.plot.Svg;
import io.codaprof.internal.plot.Svg.Anchor;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * One function over one parameter: the runs, the prediction and its interval.
 *
 * @param across the axis of the parameter
 * @param measuredUpTo the parameter's largest value in any run
 */
record FitPlot(
    String title,
    String parameter,
    String quantity,
    PlotAxis across,
    double measuredUpTo,
    List<Series> series) {
  record Dot(double x, double y, String run) {}

  /** The bounds equal the value where there is no interval. */
  record Estimate(double x, double value, double low, double high) {}

  /** The runs and predictions for one setting of the other parameters, which the label gives. */
  record Series(String label, List<Dot> dots, List<Estimate> curve) {}

  static final int LEFT = 76;
  static final int RIGHT = 500;

  private static final int WIDTH = 520;
  private static final int TOP = 40;
  private static final int BOTTOM = 270;
  private static final int LEGEND = BOTTOM + 56;
  private static final int LINE = 18;

  /** An interval is cut off at this factor from the curves, lest it flatten them. */
  private static final double REACH = 3;

  String document() {
    Svg svg = new Svg(WIDTH, LEGEND + LINE * series.size(), title);
    PlotAxis up = verticalAxis();
    double edge = across.place(measuredUpTo);
    svg.box(edge, TOP, RIGHT - edge, BOTTOM - TOP, "#f3f3f3", "Beyond the runs");
    for (double tick : across.ticks()) {
      svg.line(across.place(tick), TOP, across.place(tick), BOTTOM, Svg.GRID);
      svg.text(across.place(tick), BOTTOM + 16, Anchor.MIDDLE, ReportFormat.numeral(tick));
    }
    for (double tick : up.ticks()) {
      svg.line(LEFT, up.place(tick), RIGHT, up.place(tick), Svg.GRID);
      svg.text(LEFT - 6, up.place(tick) + 4, Anchor.END, ReportFormat.numeral(tick));
    }
    svg.text((LEFT + RIGHT) / 2.0, BOTTOM + 34, Anchor.MIDDLE, label(parameter, across));
    svg.verticalText(14, (TOP + BOTTOM) / 2.0, label(quantity, up));
    for (int i = 0; i < series.size(); i++) {
      draw(svg, series.get(i), up, i);
    }
    return svg.document();
  }

  private void draw(Svg svg, Series line, PlotAxis up, int index) {
    String colour = Svg.colour(index);
    double[] x = line.curve.stream().mapToDouble(each -> across.place(each.x)).toArray();
    svg.band(
        x,
        line.curve.stream().mapToDouble(each -> up.place(each.low)).toArray(),
        line.curve.stream().mapToDouble(each -> up.place(each.high)).toArray(),
        colour);
    svg.curve(
        x, line.curve.stream().mapToDouble(each -> up.place(each.value)).toArray(), colour, "none");
    for (Dot dot : line.dots) {
      String tip = dot.run + ": " + ReportFormat.numeral(dot.y);
      svg.dot(across.place(dot.x), up.place(dot.y), colour, "white", tip);
    }
    if (!line.label.isEmpty()) {
      svg.dot(LEFT, LEGEND + LINE * index - 4, colour, "white", "");
      svg.text(LEFT + 10, LEGEND + LINE * index, Anchor.START, line.label);
    }
  }

  private PlotAxis verticalAxis() {
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    DoubleSummaryStatistics bounds = new DoubleSummaryStatistics();
    for (Series line : series) {
      line.dots.forEach(dot -> values.accept(dot.y));
      for (Estimate each : line.curve) {
        values.accept(each.value);
        bounds.accept(each.low);
        bounds.accept(each.high);
      }
    }
    bounds.combine(values);
    double most = Math.max(values.getMax(), Math.min(bounds.getMax(), REACH * values.getMax()));
    double least = Math.min(values.getMin(), Math.max(bounds.getMin(), values.getMin() / REACH));
    PlotAxis axis = new PlotAxis(least, most + Math.abs(most) / 20, BOTTOM, TOP);
    return axis.isLogarithmic() ? axis : new PlotAxis(Math.min(0, least), axis.most(), BOTTOM, TOP);
  }

  private static String label(String name, PlotAxis axis) {
    return name + (axis.isLogarithmic() ? ", log scale" : "");
  }
}
