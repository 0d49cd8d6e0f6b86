package io.codaprof.internal.bench;

import io.codaprof.internal.plot.Svg;
import io.codaprof.internal.plot.Svg.Anchor;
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
    Svg svg = new Svg(WIDTH, LEGEND_TOP + LINE * series.size(), title);
    svg.text((LEFT + RIGHT) / 2.0, BOTTOM + 38, Anchor.MIDDLE, xLabel);
    svg.verticalText(16, (TOP + BOTTOM) / 2.0, yLabel);
    for (int power = x.low(); power <= x.high(); power++) {
      svg.line(x.at(power), TOP, x.at(power), BOTTOM, Svg.GRID);
      svg.text(x.at(power), BOTTOM + 17, Anchor.MIDDLE, tick(power));
    }
    for (int power = y.low(); power <= y.high(); power++) {
      svg.line(LEFT, y.at(power), RIGHT, y.at(power), Svg.GRID);
      svg.text(LEFT - 6, y.at(power) + 4, Anchor.END, tick(power));
    }
    for (int i = 0; i < series.size(); i++) {
      draw(svg, i, x, y);
    }
    Files.writeString(Files.createDirectories(DIRECTORY).resolve(fileName), svg.document());
  }

  private void draw(Svg svg, int index, Axis x, Axis y) {
    Series line = series.get(index);
    String colour = Svg.colour(index);
    String dashes = DASHES.get(index % DASHES.size());
    double[] across = Arrays.stream(line.x()).map(Math::log10).map(x::at).toArray();
    double[] down = Arrays.stream(line.y()).map(Math::log10).map(y::at).toArray();
    svg.curve(across, down, colour, dashes);
    for (int i = 0; i < across.length; i++) {
      svg.dot(across[i], down[i], colour, colour, "");
    }
    int legend = LEGEND_TOP + LINE * index;
    svg.curve(
        new double[] {LEFT, LEFT + 30}, new double[] {legend - 4, legend - 4}, colour, dashes);
    svg.text(LEFT + 38, legend, Anchor.START, line.name());
  }

  private static String tick(int power) {
    return power < 0 || power > 7
        ? BigDecimal.ONE.scaleByPowerOfTen(power).toString()
        : String.format(Locale.ROOT, "%,.0f", Math.pow(10, power));
  }

  private static boolean positive(double[] values) {
    return Arrays.stream(values).allMatch(value -> value > 0 && Double.isFinite(value));
  }
}
