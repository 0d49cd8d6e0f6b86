package io.codaprof.internal.bench;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A small log-log line plot, as SVG text, which needs no fonts on the machine. */
final class Plot {
  private static final Path DIRECTORY = Path.of("jmh", "target", "plots");

  /** Okabe and Ito's palette, which colour-blind readers tell apart. */
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");

  private static final List<String> DASHES = List.of("none", "7 3", "2 3");
  private static final int WIDTH = 640;
  private static final int LEFT = 80;
  private static final int RIGHT = 600;
  private static final int TOP = 40;
  private static final int BOTTOM = 300;
  private static final int LEGEND_TOP = BOTTOM + 62;
  private static final int LINE = 18;

  @SuppressWarnings("ArrayRecordComponent") // Series are never compared.
  private record Series(String name, double[] x, double[] y) {}

  /** Spans whole powers of ten. */
  private record Axis(int low, int high, int from, int to) {
    static Axis over(List<double[]> values, int from, int to) {
      var range = values.stream().flatMapToDouble(Arrays::stream).summaryStatistics();
      int low = (int) Math.floor(Math.log10(range.getMin()));
      return new Axis(
          low, Math.max(low + 1, (int) Math.ceil(Math.log10(range.getMax()))), from, to);
    }

    double at(double power) {
      return from + (to - from) * (power - low) / (high - low);
    }
  }

  private final String title;
  private final String xLabel;
  private final String yLabel;
  private final List<Series> series = new ArrayList<>();

  Plot(String title, String xLabel, String yLabel) {
    this.title = title;
    this.xLabel = xLabel;
    this.yLabel = yLabel;
  }

  Plot series(String name, double[] x, double[] y) {
    if (x.length == 0 || x.length != y.length || !positive(x) || !positive(y)) {
      throw new IllegalArgumentException(name + ": a log-log plot needs pairs of positive numbers");
    }
    series.add(new Series(name, x.clone(), y.clone()));
    return this;
  }

  void save(String fileName) throws IOException {
    if (series.isEmpty()) {
      throw new IllegalStateException(title + ": add a series before saving");
    }
    Axis x = Axis.over(series.stream().map(Series::x).toList(), LEFT, RIGHT);
    Axis y = Axis.over(series.stream().map(Series::y).toList(), BOTTOM, TOP);
    StringBuilder svg = new StringBuilder("<svg xmlns='http://www.w3.org/2000/svg'");
    svg.append(" width='" + WIDTH + "' height='" + (LEGEND_TOP + LINE * series.size()) + "'");
    svg.append(" font-family='sans-serif' font-size='12'>\n");
    svg.append("<rect width='100%' height='100%' fill='white'/>\n");
    svg.append(text(WIDTH / 2.0, 22, "middle", " font-size='14' font-weight='bold'", title));
    svg.append(text((LEFT + RIGHT) / 2.0, BOTTOM + 38, "middle", "", xLabel));
    svg.append(text(-(TOP + BOTTOM) / 2.0, 16, "middle", " transform='rotate(-90)'", yLabel));
    for (int power = x.low(); power <= x.high(); power++) {
      svg.append(format("<path d='M%.1f %dV%d' stroke='#ddd'/>\n", x.at(power), TOP, BOTTOM));
      svg.append(text(x.at(power), BOTTOM + 17, "middle", "", tick(power)));
    }
    for (int power = y.low(); power <= y.high(); power++) {
      svg.append(format("<path d='M%d %.1fH%d' stroke='#ddd'/>\n", LEFT, y.at(power), RIGHT));
      svg.append(text(LEFT - 6, y.at(power) + 4, "end", "", tick(power)));
    }
    for (int i = 0; i < series.size(); i++) {
      draw(svg, i, x, y);
    }
    Files.writeString(Files.createDirectories(DIRECTORY).resolve(fileName), svg + "</svg>\n");
  }

  private void draw(StringBuilder svg, int index, Axis x, Axis y) {
    Series line = series.get(index);
    String colour = COLOURS.get(index % COLOURS.size());
    int legend = LEGEND_TOP + LINE * index;
    StringBuilder path = new StringBuilder(format("M%d %dh30", LEFT, legend - 4));
    for (int i = 0; i < line.x().length; i++) {
      double across = x.at(Math.log10(line.x()[i]));
      double down = y.at(Math.log10(line.y()[i]));
      path.append(format("%s%.1f %.1f", i == 0 ? "M" : "L", across, down));
      svg.append(format("<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>\n", across, down, colour));
    }
    svg.append(
        format(
            "<path d='%s' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>\n",
            path, colour, DASHES.get(index % DASHES.size())));
    svg.append(text(LEFT + 38, legend, "start", "", line.name()));
  }

  private static String text(double x, double y, String anchor, String style, String words) {
    String escaped = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    return format(
        "<text x='%.1f' y='%.1f' text-anchor='%s'%s>%s</text>\n", x, y, anchor, style, escaped);
  }

  private static String tick(int power) {
    return power < 0 || power > 7
        ? BigDecimal.ONE.scaleByPowerOfTen(power).toString()
        : format("%,.0f", Math.pow(10, power));
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are no dependency.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }

  private static boolean positive(double[] values) {
    return Arrays.stream(values).allMatch(value -> value > 0 && Double.isFinite(value));
  }
}
