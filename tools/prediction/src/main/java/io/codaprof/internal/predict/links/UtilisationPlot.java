package io.codaprof.internal.predict.links;

import io.codaprof.internal.analysis.ShortNames;
import io.codaprof.internal.output.NumberText;
import io.codaprof.internal.plot.Svg;
import io.codaprof.internal.plot.Svg.Anchor;
import io.codaprof.internal.predict.links.Utilisation.Load;
import java.util.List;
import java.util.Locale;

/** The busiest links over time, and below them all links in the order of their load. */
final class UtilisationPlot {
  private static final int MOST_ROWS = 24;
  private static final int MOST_BARS = 320;
  private static final int LEFT = 230;
  private static final int ACROSS = 640;
  private static final int WIDTH = LEFT + ACROSS + 80;
  private static final int TOP = 66;
  private static final int ROW = 16;
  private static final int BARS_HEIGHT = 140;

  private final Utilisation usage;
  private final List<Load> loads;
  private final Svg svg;

  private UtilisationPlot(Utilisation usage, List<Load> loads, Svg svg) {
    this.usage = usage;
    this.loads = loads;
    this.svg = svg;
  }

  static String draw(Utilisation usage, String title) {
    List<Load> loads = usage.busiest(Integer.MAX_VALUE);
    if (loads.isEmpty()) {
      Svg empty = new Svg(WIDTH, 80, title);
      empty.text(WIDTH / 2.0, 55, Anchor.MIDDLE, "No byte went from one node to another.");
      return empty.document();
    }
    int rows = Math.min(MOST_ROWS, loads.size());
    int barsTop = TOP + (rows + 1) * ROW + 80;
    Svg svg = new Svg(WIDTH, barsTop + BARS_HEIGHT + 45, title);
    UtilisationPlot plot = new UtilisationPlot(usage, loads, svg);
    plot.heatMap(rows);
    plot.distribution(barsTop);
    return svg.document();
  }

  private void heatMap(int rows) {
    ShortNames names = new ShortNames(loads.stream().limit(rows).map(Load::name).toList());
    double[] mean = new double[usage.overTime(0).length];
    for (int place = 0; place < loads.size(); place++) {
      double[] shares = usage.overTime(place);
      for (int bin = 0; bin < mean.length; bin++) {
        mean[bin] += shares[bin] / loads.size();
      }
      if (place < rows) {
        row(
            TOP + place * ROW,
            names.fit(loads.get(place).name(), 36),
            shares,
            loads.get(place).share());
      }
    }
    int bottom = TOP + (rows + 1) * ROW + 6;
    double meanShare = loads.stream().mapToDouble(Load::share).average().orElse(0);
    row(bottom - ROW, "mean of the links in use", mean, meanShare);
    svg.text(LEFT, TOP - 10, Anchor.START, "The busiest links over time");
    svg.text(WIDTH - 15, TOP - 10, Anchor.END, "whole run");
    legend();
    timeAxis(bottom);
  }

  private void row(int y, String name, double[] shares, double overall) {
    svg.text(LEFT - 8, y + 12, Anchor.END, name);
    svg.text(WIDTH - 15, y + 12, Anchor.END, percent(overall));
    double step = ACROSS * LinkHistory.binSecondsFor(usage.seconds) / usage.seconds;
    for (int bin = 0; bin < shares.length; bin++) {
      // Whole pixels, or seams show between the cells.
      double from = Math.rint(bin * step);
      double to = Math.min(ACROSS, Math.rint((bin + 1) * step));
      svg.box(LEFT + from, y, to - from, ROW - 1, shade(shares[bin]), percent(shares[bin]));
    }
  }

  private void legend() {
    int x = LEFT + ACROSS - 200;
    svg.text(x - 6, TOP - 10, Anchor.END, "idle");
    for (int tenth = 0; tenth <= 10; tenth++) {
      svg.box(x + 10 * tenth, TOP - 20, 10, 11, shade(tenth / 10.0), percent(tenth / 10.0));
    }
    svg.text(x + 116, TOP - 10, Anchor.START, "100% busy");
  }

  private void timeAxis(int y) {
    double unit = usage.seconds >= 1 ? 1 : usage.seconds >= 1e-3 ? 1e-3 : 1e-6;
    double length = usage.seconds / unit;
    double step = Math.pow(10, Math.floor(Math.log10(length / 2)));
    step *= length / step > 10 ? 2 : 1;
    for (int tick = 0; tick * step <= length; tick++) {
      double x = LEFT + ACROSS * tick * step / length;
      svg.line(x, y, x, y + 4, "black");
      svg.text(x, y + 17, Anchor.MIDDLE, NumberText.threeDigits(tick * step));
    }
    String name = unit == 1 ? "s" : unit == 1e-3 ? "ms" : "µs";
    svg.text(LEFT + ACROSS / 2.0, y + 34, Anchor.MIDDLE, "time (" + name + ")");
  }

  private void distribution(int top) {
    int bottom = top + BARS_HEIGHT;
    double highest = loads.get(0).share();
    svg.text(
        LEFT,
        top - 10,
        Anchor.START,
        String.format(
            Locale.ROOT,
            "All %,d links in use (%,d more carried nothing)",
            loads.size(),
            usage.links() - loads.size()));
    for (int half = 0; half <= 2; half++) {
      double y = bottom - BARS_HEIGHT * half / 2.0;
      svg.line(LEFT, y, LEFT + ACROSS, y, Svg.GRID);
      svg.text(LEFT - 8, y + 4, Anchor.END, percent(highest * half / 2));
    }
    svg.verticalText(LEFT - 75, top + BARS_HEIGHT / 2.0, "busy share of the run");
    int bars = Math.min(MOST_BARS, loads.size());
    for (int bar = 0; bar < bars; bar++) {
      Load load = loads.get((int) ((long) bar * loads.size() / bars));
      int from = ACROSS * bar / bars;
      int across = ACROSS * (bar + 1) / bars - from - (bars <= 80 ? 1 : 0);
      double height = BARS_HEIGHT * load.share() / highest;
      String tip = load.name() + ": " + percent(load.share()) + ", " + load.bytes() + " bytes";
      svg.box(LEFT + from, bottom - height, across, height, Svg.colour(0), tip);
    }
    svg.text(LEFT, bottom + 17, Anchor.START, "busiest");
    svg.text(LEFT + ACROSS, bottom + 17, Anchor.END, "least busy");
  }

  /** Any traffic at all stands out from none. */
  private static String shade(double share) {
    if (share < 1e-9) {
      return "#f4f4f4";
    }
    return String.format(
        Locale.ROOT,
        "#%02x%02x%02x",
        Math.round(208 - 200 * share),
        Math.round(226 - 178 * share),
        Math.round(242 - 135 * share));
  }

  private static String percent(double share) {
    return NumberText.threeDigits(100 * share) + "%";
  }
}
